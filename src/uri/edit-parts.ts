import { PCHAR } from "../core/char-set.js";
import { cut } from "../core/text.js";
import { escapeData } from "../percent/escape.js";
import { PARAMETER } from "../percent/query.js";
import { refuse } from "./edit.js";
import type { Uri } from "./uri.js";

// These work on the pieces as written, so that every piece but the edited one keeps its bytes.

export function spliceSegments(uri: Uri, start: number, count: number, names: readonly string[]): Uri {
  // No escape helps here: "%2E%2E" climbs too (RFC 3986 §6.2.2.2).
  if (names.some((name) => name === "." || name === "..")) refuse(uri, 'a segment cannot be "." or ".."');
  const { path } = uri;
  const root = path.startsWith("/") ? "/" : "";
  const segments = path === "" ? [] : path.slice(root.length).split("/");
  return uri.with({
    path: root + segments.toSpliced(start, count, ...names.map((name) => escapeData(name, PCHAR))).join("/"),
  });
}

function withPairs(uri: Uri, pairs: readonly string[]): Uri {
  return uri.with({ query: pairs.length === 0 ? null : pairs.join("&") });
}

/** Gives the pair at `index` a new value, or adds a pair if the index is -1. */
export function putParam(uri: Uri, index: number, name: string, value: string | null): Uri {
  const { params } = uri;
  const written = index < 0 ? escapeData(name, PARAMETER) : cut(params[index]?.raw ?? "", "=")[0];
  const pair = value === null ? written : `${written}=${escapeData(String(value), PARAMETER)}`;
  if (index < 0) return withPairs(uri, [...params.map(({ raw }) => raw), pair]);
  return withPairs(
    uri,
    params.flatMap((param, at) => (at === index ? pair : param.name === name ? [] : param.raw)),
  );
}

export function removeParams(uri: Uri, isUnwanted: (name: string) => boolean): Uri {
  const { params } = uri;
  const kept = params.filter(({ name }) => !isUnwanted(name));
  return kept.length === params.length
    ? uri
    : withPairs(
        uri,
        kept.map(({ raw }) => raw),
      );
}
