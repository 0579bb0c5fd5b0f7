import { cut } from "../core/text.js";
import { escapeData } from "../percent/escape.js";
import { PARAMETER } from "../percent/query.js";
import type { Uri } from "./uri.js";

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
export function getParam(uri: Uri, name: string): string | null {
  const param = uri.params.find((candidate) => candidate.name === name);
  return param ? (param.value ?? "") : null;
}

/**
 * A copy in which this parameter occurs once, where it first stood, with this value. Null writes no `=`.
 *
 * @example
 * setParam(parse("https://example.com/?q=%93%FA&flag&p=1"), "p", "2").query; // => "q=%93%FA&flag&p=2"
 */
export function setParam(uri: Uri, name: string, value: string | null): Uri {
  const { params } = uri;
  const first = params.find((param) => param.name === name);
  if (first === undefined) return appendParam(uri, name, value);
  const kept = params.filter((param) => param === first || param.name !== name);
  return withPairs(
    uri,
    kept.map((param) => (param === first ? pairOf(cut(param.raw, "=")[0], value) : param.raw)),
  );
}

/**
 * A copy with one more parameter at the end.
 *
 * @example
 * appendParam(parse("https://example.com/?t=1"), "t", "a&b").query; // => "t=1&t=a%26b"
 */
export function appendParam(uri: Uri, name: string, value: string | null): Uri {
  return withPairs(uri, [...uri.params.map(({ raw }) => raw), pairOf(escapeData(name, PARAMETER), value)]);
}

/**
 * A copy without the parameters of this name, or whose names pass this test. With the last one goes the `?`.
 *
 * @example
 * removeParam(parse("https://example.com/?utm_id=1"), (name) => name.startsWith("utm_")).href; // => "https://example.com/"
 */
export function removeParam(uri: Uri, name: string | ((name: string) => boolean)): Uri {
  const { params } = uri;
  const kept = params.filter((param) => (typeof name === "string" ? param.name !== name : !name(param.name)));
  return kept.length === params.length
    ? uri
    : withPairs(
        uri,
        kept.map(({ raw }) => raw),
      );
}
