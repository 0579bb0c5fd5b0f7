import { cut } from "../core/text.js";
import { PARAMETER } from "./encode.js";
import { escapeData } from "./escape.js";
import type { QueryParameter } from "./query.js";

// These work on the pairs as written, so every pair but the edited ones keeps its bytes.

type Single = string | number | bigint | boolean | null | undefined;

/**
 * What a parameter may be set to. An array repeats it, null writes no `=`, and undefined writes nothing.
 *
 * @example
 * const tags: ParamValue = ["a", 2, null];
 * setParam("/s", "tag", tags).href; // => "/s?tag=a&tag=2&tag"
 */
export type ParamValue = Single | readonly Single[];

function pairsOf(writtenName: string, values: ParamValue): string[] {
  return [values].flat().flatMap((value) => {
    if (value === undefined) return [];
    if (value === null) return writtenName;
    if (Object(value) === value)
      throw new TypeError(`the value of "${writtenName}" must be text, a number or a boolean`);
    return `${writtenName}=${escapeData(String(value), PARAMETER)}`;
  });
}

export function newPairs(name: string, value: ParamValue): string[] {
  return pairsOf(escapeData(name, PARAMETER), value);
}

/** The pairs of a query once each of `values` stands where its name first stood, or else at the end. */
export function setPairs(params: readonly QueryParameter[], values: ReadonlyMap<string, ParamValue>): string[] {
  const unwritten = new Map(values);
  const pairs = params.flatMap(({ name, raw }) => {
    if (!values.has(name)) return raw;
    return unwritten.delete(name) ? pairsOf(cut(raw, "=")[0], values.get(name)) : [];
  });
  return pairs.concat([...unwritten].flatMap(([name, value]) => newPairs(name, value)));
}

/** The query that these pairs make in place of `old`. With the last pair goes the `?`, but one that had none stays. */
export function queryOf(pairs: readonly string[], old: string | null): string | null {
  return pairs.length > 0 || old === "" ? pairs.join("&") : null;
}
