import { comparesStrings, normalForm, type Trace } from "../meaning/normalize/normal-form.js";
import { checkOptions, type NormalizeOptions } from "../meaning/normalize/options.js";
import { Plan } from "../meaning/normalize/plan.js";
import { isNormalUrl } from "../meaning/normalize/shortcut.js";
import { equivalenceOf } from "../meaning/schemes/equivalences.js";
import { fail, orUndefined } from "../syntax/core/error.js";
import type { Report } from "../syntax/core/problem.js";
import { lowerAscii } from "../syntax/core/text.js";
import { type Identifier, textOf, tryTextOf } from "../syntax/uri/identifier.js";
import { hasShortcut } from "../syntax/uri/standard-id.js";
import type { Uri } from "../syntax/uri/uri.js";
import { type Edition, hostToAsciiIn } from "./edition.js";
import { tryParseIn } from "./parsing.js";

/** Whether, under these options and without rules, every input that `isNormalUrl` accepts is its own normal form. */
export function hasNormalUrls(edition: Edition, options: NormalizeOptions): boolean {
  checkOptions(options);
  const { standard, base, strict, maxLength } = options;
  return base === undefined && !strict && maxLength === undefined && hasShortcut(edition.standard(standard));
}

/** The normal form of a plain http(s) URL, which is a strict URI and its own key. Null leaves it to the general code. */
function quickFormIn(edition: Edition, input: string, options: NormalizeOptions): string | null {
  if (!hasNormalUrls(edition, options)) return null;
  if (!options.rules?.length) return isNormalUrl(input) ? input : null;
  return Plan.of(options.rules).shortcut.normalFormOf(input, edition.standard(options.standard));
}

/** Whether the rules of a plan that have no plain trigger leave a URL that `isNormalUrl` accepts. */
export function isLeftBy(plan: Plan, edition: Edition, url: string, options: NormalizeOptions): boolean {
  return plan.shortcut.afterTriggers(url, edition.standard(options.standard)) === url;
}

export function normalUriIn(
  edition: Edition,
  input: string,
  options: NormalizeOptions,
  report?: Report,
  trace?: Trace,
): Uri | null {
  let uri = tryParseIn(edition, input, options, report);
  if (uri !== null) trace?.("parse", uri.href);
  if (uri !== null && (options.idna || uri.definition.comparison === "idna")) {
    uri = hostToAsciiIn(edition, uri, input, report);
    if (uri !== null) trace?.("host-to-ascii", uri.href);
  }
  return uri && normalForm(uri, options, trace);
}

export function tryNormalizeIn(edition: Edition, identifier: Identifier, options: NormalizeOptions): string | null {
  const input = tryTextOf(identifier);
  if (input === null) return null;
  return quickFormIn(edition, input, options) ?? normalUriIn(edition, input, options)?.href ?? null;
}

export function failToNormalize(edition: Edition, identifier: Identifier, options: NormalizeOptions): never {
  const input = textOf(identifier);
  return fail(input, (report) => normalUriIn(edition, input, options, report));
}

/** The normal form as a strict URI, without what a scheme compares in its place. Null for invalid input. */
export function normalAsUriIn(edition: Edition, input: string, options: NormalizeOptions): string | null {
  const quick = quickFormIn(edition, input, options);
  if (quick !== null) return quick;
  const uri = normalUriIn(edition, input, options);
  return uri && (uri.definition.toUri(uri) ?? uri.href);
}

/** What `equivalent` and `dedupe` compare: the normal form as a URI (RFC 3987 §5.3.2.3). Null for invalid input. */
export function keyIn(edition: Edition, identifier: Identifier, options: NormalizeOptions): string | null {
  const input = tryTextOf(identifier);
  if (input === null) return null;
  const quick = quickFormIn(edition, input, options);
  if (quick !== null) return quick;
  const uri = normalUriIn(edition, input, options);
  return uri && keyOf(uri, options);
}

function keyOf(normal: Uri, { level }: NormalizeOptions): string {
  if (comparesStrings(normal.definition, level) || (hasShortcut(normal.definition) && isNormalUrl(normal.href)))
    return normal.href;
  const uri = normal.definition.toUri(normal) ?? normal.href;
  // ECMA-376 Part 2 §6.2.2.3: letter case does not matter in a part name.
  if (normal.definition.comparison === "part-name" && normal.scheme === null) return uri.replace(/^[^?#]*/, lowerAscii);
  const { key } = equivalenceOf(normal.scheme);
  return (level !== "syntax" && key && orUndefined(() => key(uri))) || uri;
}

export function equivalentIn(edition: Edition, a: Identifier, b: Identifier, options: NormalizeOptions): boolean {
  const key = (input: Identifier): string => keyIn(edition, input, options) ?? failToNormalize(edition, input, options);
  return key(a) === key(b);
}
