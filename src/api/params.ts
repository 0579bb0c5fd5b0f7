import { requireString } from "../syntax/core/error.js";
import { cut } from "../syntax/core/text.js";
import { PARAMETER } from "../syntax/percent/encode.js";
import { escapeData } from "../syntax/percent/escape.js";
import type { Identifier } from "../syntax/uri/identifier.js";
import type { Uri } from "../syntax/uri/uri.js";
import { editable } from "./editable.js";

// Functions rather than methods, so that a bundle that edits no query leaves them out. They work on the pairs as
// written, so every pair but the edited one keeps its bytes.

function withPairs(uri: Uri, pairs: readonly string[]): Uri {
  return uri.with({ query: pairs.length === 0 ? null : pairs.join("&") });
}

function pairOf(writtenName: string, value: string | null): string {
  return value === null ? writtenName : `${writtenName}=${escapeData(String(value), PARAMETER)}`;
}

/**
 * The decoded value of the first parameter of this name: "" if it has none, and null if there is no such parameter.
 *
 * @example
 * getParam(parse("https://example.com/?s=a+b"), "s"); // => "a b"
 */
export function getParam(input: Identifier, name: string): string | null {
  requireString(name);
  const param = editable(input).params.find((candidate) => candidate.name === name);
  return param ? (param.value ?? "") : null;
}

/**
 * A copy in which this parameter occurs once, where it first stood, with this value. Null writes no `=`.
 *
 * @example
 * setParam("https://example.com/?q=%93%FA&flag&p=1", "p", "2").query; // => "q=%93%FA&flag&p=2"
 */
export function setParam(input: Identifier, name: string, value: string | null): Uri {
  const uri = editable(input);
  const { params } = uri;
  const first = params.findIndex((param) => param.name === name);
  if (first < 0) return appendParam(uri, name, value);
  const pairs = params.flatMap(({ raw, name: other }, index) =>
    index === first ? pairOf(cut(raw, "=")[0], value) : other === name ? [] : raw,
  );
  return withPairs(uri, pairs);
}

/**
 * A copy with one more parameter at the end.
 *
 * @example
 * appendParam(parse("https://example.com/?t=1"), "t", "a&b").query; // => "t=1&t=a%26b"
 */
export function appendParam(input: Identifier, name: string, value: string | null): Uri {
  const uri = editable(input);
  return withPairs(uri, [...uri.params.map(({ raw }) => raw), pairOf(escapeData(name, PARAMETER), value)]);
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
