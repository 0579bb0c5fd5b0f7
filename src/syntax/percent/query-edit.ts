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

// `flat` and `flatMap` would take most of an edit's time.
function pairsOf(writtenName: string, values: ParamValue): string[] {
  const all: readonly Single[] = Array.isArray(values) ? values : [values];
  return all
    .filter((value) => value !== undefined)
    .map((value) => {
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
  const written = new Set<string>();
  const pairs: string[] = [];
  for (const { name, raw } of params) {
    if (!values.has(name)) pairs.push(raw);
    else if (!written.has(name)) {
      written.add(name);
      for (const pair of pairsOf(cut(raw, "=")[0], values.get(name))) pairs.push(pair);
    }
  }
  for (const [name, value] of values)
    if (!written.has(name)) for (const pair of newPairs(name, value)) pairs.push(pair);
  return pairs;
}

/** The query that these pairs make in place of `old`. With the last pair goes the `?`, but one that had none stays. */
export function queryOf(pairs: readonly string[], old: string | null): string | null {
  return pairs.length > 0 || old === "" ? pairs.join("&") : null;
}
