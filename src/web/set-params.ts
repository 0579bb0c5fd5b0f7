import { cut } from "../syntax/core/text.js";
import { PARAMETER } from "../syntax/percent/encode.js";
import { escapeData } from "../syntax/percent/escape.js";
import { splitQuery } from "../syntax/percent/query.js";
import { type Identifier, textOf } from "../syntax/uri/identifier.js";
import { schemeOf } from "../syntax/uri/split.js";

type Value = string | number | bigint | boolean | null | undefined;

function pairsOf(writtenName: string, values: Value | readonly Value[]): string[] {
  return [values].flat().flatMap((value) => {
    if (value === undefined) return [];
    if (value === null) return writtenName;
    if (typeof value === "object") throw new TypeError(`the value of "${writtenName}" must be no object`);
    return `${writtenName}=${escapeData(String(value), PARAMETER)}`;
  });
}

/**
 * A URL or a request target with some parameters set where they first stood, or else at the end. An array repeats one,
 * undefined removes it, and null writes no `=`. Every other byte is kept, and nothing is validated.
 *
 * @example
 * setParams("/s?q=%93%FA&a=0&c=1#top", { a: 1, b: [2, 3], c: undefined }); // => "/s?q=%93%FA&a=1&b=2&b=3#top"
 */
export function setParams(url: Identifier, params: Readonly<Record<string, Value | readonly Value[]>>): string {
  if (Symbol.iterator in params) throw new TypeError("params must be a plain object; see Object.fromEntries");
  const text = textOf(url);
  const [beforeFragment] = cut(text, "#");
  const [start, query] = cut(beforeFragment, "?");
  const unwritten = new Map(Object.entries(params));
  // Only on the web is "+" a space, as for `Uri.params`.
  const isForm = /^(?:https?|wss?)?$/i.test(schemeOf(text) ?? "");
  const pairs = splitQuery(query ?? "", isForm).flatMap(({ name, raw }) => {
    if (!Object.hasOwn(params, name)) return raw;
    return unwritten.delete(name) ? pairsOf(cut(raw, "=")[0], params[name]) : [];
  });
  const all = pairs.concat([...unwritten].flatMap(([name, values]) => pairsOf(escapeData(name, PARAMETER), values)));
  const written = all.length > 0 || query === "" ? `?${all.join("&")}` : "";
  return start + written + text.slice(beforeFragment.length);
}
