import { cut } from "../syntax/core/text.js";
import { splitQueryOf } from "../syntax/percent/query.js";
import { type ParamValue, queryOf, setPairs } from "../syntax/percent/query-edit.js";
import { type Identifier, textOf } from "../syntax/uri/identifier.js";
import { schemeOf } from "../syntax/uri/split.js";

/**
 * A URL or a request target with some parameters set where they first stood, or else at the end. An array repeats one,
 * undefined removes it, and null writes no `=`. Every other byte is kept, and nothing is validated.
 *
 * @example
 * setParams("/s?q=%93%FA&a=0&c=1#top", { a: 1, b: [2, 3], c: undefined }); // => "/s?q=%93%FA&a=1&b=2&b=3#top"
 */
export function setParams<Params extends object & { readonly [Name in keyof Params]: ParamValue }>(
  url: Identifier,
  params: Params,
): string {
  if (Object(params) !== params || Symbol.iterator in params)
    throw new TypeError("params must be a plain object; see Object.fromEntries");
  const text = textOf(url);
  const [beforeFragment] = cut(text, "#");
  const [start, query] = cut(beforeFragment, "?");
  const pairs = setPairs(splitQueryOf({ scheme: schemeOf(text), query }), new Map(Object.entries<ParamValue>(params)));
  const edited = queryOf(pairs, query);
  return start + (edited === null ? "" : `?${edited}`) + text.slice(beforeFragment.length);
}
