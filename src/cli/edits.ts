import { InvalidArgumentError } from "commander";
import { appendParam, removeParam, setParam, withQuery } from "../api/params.js";
import { appendSegments, spliceSegments } from "../api/segments.js";
import { PRINTABLE_ASCII } from "../syntax/core/char-set.js";
import { matcherOf } from "../syntax/core/glob.js";
import { cut } from "../syntax/core/text.js";
import { escapeText } from "../syntax/percent/escape.js";
import { newPairs } from "../syntax/percent/query-edit.js";
import { COMPONENT_NAMES } from "../syntax/uri/components.js";
import { refuse } from "../syntax/uri/edit.js";
import type { Uri } from "../syntax/uri/uri.js";

export type Edit = (uri: Uri) => Uri;

const COMPONENTS: readonly string[] = COMPONENT_NAMES;

function expected(forms: string): never {
  throw new InvalidArgumentError(`Write ${forms}.`);
}

/** `segment:N` counts from 1, or from the end if N is negative. */
function segmentEdit(position: string, ...names: string[]): Edit {
  if (!/^-?[1-9]\d*$/.test(position)) expected("segment:N, where 1 is the first and -1 the last");
  const index = Number(position) - (position.startsWith("-") ? 0 : 1);
  return (uri) =>
    uri.segments.at(index) === undefined
      ? refuse(uri, `there is no segment ${position}`)
      : uri.segments.at(index) === names[0]
        ? uri
        : spliceSegments(uri, index, 1, ...names);
}

function paramSetting(name: string, value: string | null): Edit {
  const pair = newPairs(name, value).join("&");
  return (uri) => {
    const { query } = uri;
    const old = query ? uri.params.filter((param) => param.name === name) : [];
    if (old.length === 0) return withQuery(uri, query ? `${query}&${pair}` : pair);
    // If the parameter already has this value, keep the way that it is escaped.
    return old.length === 1 && old[0]?.value === value ? uri : setParam(uri, name, value);
  };
}

export function setting(text: string): Edit {
  const [target, value] = cut(text, "=");
  const [kind, name] = cut(target, ":");
  if (kind === "query" && name !== null) return paramSetting(name, value);
  if (kind === "segment" && name !== null && value !== null) return segmentEdit(name, value);
  if (value === null || !COMPONENTS.includes(target))
    return expected(`query:NAME=VALUE, segment:N=VALUE, or one of ${COMPONENTS.join(", ")} with =VALUE`);
  const written = target === "host" ? value : escapeText(value, PRINTABLE_ASCII);
  return (uri) => uri.with({ [target]: written });
}

export function appending(text: string): Edit {
  const [target, value] = cut(text, "=");
  if (target.startsWith("query:")) return (uri) => appendParam(uri, target.slice("query:".length), value);
  if (target === "segment" && value !== null) return (uri) => appendSegments(uri, value);
  if (target === "path" && value !== null) return (uri) => appendSegments(uri, ...value.replace(/^\//, "").split("/"));
  return expected("path=a/b, segment=NAME or query:NAME=VALUE");
}

export function removing(target: string): Edit {
  const [kind, name] = cut(target, ":");
  if (kind === "query" && name !== null) {
    const matches = matcherOf([name]);
    return (uri) => removeParam(uri, matches);
  }
  if (kind === "segment" && name !== null) return segmentEdit(name);
  if (!COMPONENTS.includes(target)) return expected(`query:NAME, segment:N, or one of ${COMPONENTS.join(", ")}`);
  return (uri) => uri.with({ [target]: target === "path" ? "" : null });
}
