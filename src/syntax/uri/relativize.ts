import type { Report } from "../core/problem.js";
import { relativePath } from "../path/relative.js";
import { recompose } from "./components.js";
import { withDefaultScheme } from "./default-scheme.js";
import type { Identifier } from "./identifier.js";
import { type Advisor, type Options, read, readBase } from "./read.js";
import type { Standard } from "./uri.js";

/** The shortest of the usual forms of reference that resolves to `input` under this very standard. */
export function relativizeWith(
  standard: Standard,
  input: string,
  options: Options & { base: Identifier },
  report?: Report,
  advisor?: Advisor,
): string | null {
  const base = readBase(standard, options.base, options, report);
  const resolved = base && read(standard, input, { ...options, base }, report, advisor);
  if (!base || !resolved) return null;
  // Resolving removes dot segments, which an absolute target may share with its base.
  const alone = resolved.definition.parse(
    withDefaultScheme(input, options.defaultScheme),
    null,
    undefined,
    options.encoding,
  );
  const target = alone?.scheme ? alone : resolved;

  const { path, query, fragment } = target;
  const href = recompose(target);
  const afterQuery = fragment === null ? "" : `#${fragment}`;
  const afterPath = (query === null ? "" : `?${query}`) + afterQuery;
  const candidates = [
    afterQuery,
    afterPath,
    relativePath(path, base.path || (base.host === null ? "" : "/")) + afterPath,
    (path.startsWith("//") ? "/." : "") + path + afterPath,
    href.slice(href.indexOf(":") + 1),
  ];
  candidates.sort((a, b) => a.length - b.length);
  const resolvesToTarget = (reference: string): boolean =>
    standard.parse(reference, base, undefined, options.encoding)?.href === href;
  return candidates.find((reference) => reference.length < href.length && resolvesToTarget(reference)) ?? href;
}
