import { requireString } from "../syntax/core/error.js";
import { splitQueryOf } from "../syntax/percent/query.js";
import { newPairs, type ParamValue, queryOf, setPairs } from "../syntax/percent/query-edit.js";
import { type Identifier, textOf } from "../syntax/uri/identifier.js";
import { split } from "../syntax/uri/split.js";
import { Uri } from "../syntax/uri/uri.js";
import { withWebQuery } from "../syntax/whatwg/shortcut.js";
import { strip } from "../syntax/whatwg/strip.js";
import { editable } from "./editable.js";

// Functions rather than methods, so that a bundle that edits no query leaves them out.

/** @internal */
export function withQuery(uri: Uri, query: string | null): Uri {
  return (uri.standard === "whatwg" && withWebQuery(uri, query)) || uri.with({ query });
}

function withPairs(uri: Uri, pairs: readonly string[]): Uri {
  return withQuery(uri, queryOf(pairs, uri.query));
}

/**
 * The decoded value of the first parameter of this name: "" if it has none, and null if there is no such parameter.
 * It validates nothing, and so brings no parser into a bundle.
 *
 * @example
 * getParam("/search?s=a+b", "s"); // => "a b"
 */
export function getParam(input: Identifier, name: string): string | null {
  requireString(name);
  const param = splitQueryOf(input instanceof Uri ? input : split(strip(textOf(input)))).find(
    (candidate) => candidate.name === name,
  );
  return param ? (param.value ?? "") : null;
}

/**
 * A copy in which this parameter has this value alone, where it first stood. Undefined removes it.
 *
 * @example
 * setParam("https://example.com/?q=%93%FA&flag&p=1", "p", 2).query; // => "q=%93%FA&flag&p=2"
 */
export function setParam(input: Identifier, name: string, value: ParamValue): Uri {
  const uri = editable(input);
  return withPairs(uri, setPairs(uri.params, new Map([[name, value]])));
}

/**
 * A copy with one more parameter at the end.
 *
 * @example
 * appendParam(parse("https://example.com/?t=1"), "t", "a&b").query; // => "t=1&t=a%26b"
 */
export function appendParam(input: Identifier, name: string, value: ParamValue): Uri {
  const uri = editable(input);
  return withPairs(uri, [...uri.params.map(({ raw }) => raw), ...newPairs(name, value)]);
}

/**
 * A copy without the parameters of this name, or whose names pass this test. With the last one goes the `?`.
 *
 * @example
 * removeParam(parse("https://example.com/?utm_id=1"), (name) => name.startsWith("utm_")).href; // => "https://example.com/"
 */
export function removeParam(input: Identifier, name: string | ((name: string) => boolean)): Uri {
  if (typeof name !== "function") requireString(name);
  const uri = editable(input);
  const { params } = uri;
  const kept = params.filter((param) => (typeof name === "string" ? param.name !== name : !name(param.name)));
  return kept.length === params.length
    ? uri
    : withPairs(
        uri,
        kept.map(({ raw }) => raw),
      );
}
