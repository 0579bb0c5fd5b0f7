import { Report } from "../core/problem.js";
import { indexBefore, matchEnd } from "../core/text.js";
import type { Components } from "../uri/components.js";
import type { Encoding } from "../uri/encoding.js";
import { schemeOf } from "../uri/split.js";
import { authorityEnd, parseAuthority } from "./authority.js";
import { parseHost } from "./host.js";
import { appendPath, DRIVE_LETTER, hasOpaquePath, parseOpaquePath, shorten } from "./path.js";
import { encodeFragment, encodeQuery } from "./query.js";
import { isSpecial } from "./sets.js";
import { reportStripped, restoreSpans, strip } from "./strip.js";
import { checkUnits, warnOfBackslash } from "./units.js";

const SLASHES = /[/\\]*/y;
// URL Standard §4.2, starts with a Windows drive letter
const DRIVE_AHEAD = /[a-z][:|](?=[/\\]|$)/iy;

/** URL Standard §4.4, basic URL parser. Like the standard's, it stops at the first failure. */
export function parseUrl(
  input: string,
  base: Components | null,
  report?: Report,
  encoding?: Encoding,
): Components | null {
  const text = strip(input);
  if (report === undefined || text.length === input.length) return parseStripped(text, base, report, encoding);
  reportStripped(input, report);
  const found = new Report();
  const url = parseStripped(text, base, found, encoding);
  restoreSpans(input, found, report);
  return url;
}

// The first "#", and the first "?" before it, end whatever state the standard's machine is in.
function parseStripped(text: string, base: Components | null, report?: Report, encoding?: Encoding): Components | null {
  const queryEnd = indexBefore(text, "#", 0, text.length);
  const pathEnd = indexBefore(text, "?", 0, queryEnd);
  const scheme = schemeOf(text)?.toLowerCase();
  if (scheme === undefined && (base === null || (hasOpaquePath(base) && !text.startsWith("#")))) {
    const reason = base === null ? "it should start with something like https://" : "the base has no hierarchy";
    report?.error("missing-scheme-non-relative-URL", 0, text.length, `this is not a full URL; ${reason}`);
    return null;
  }

  const hierarchy = new HierarchyParser(text.slice(0, pathEnd), scheme ?? base?.scheme ?? null, report);
  if (!hierarchy.parse(scheme === undefined ? 0 : scheme.length + 1, base)) return null;
  const { url } = hierarchy;
  if (pathEnd < queryEnd) {
    const query = text.slice(pathEnd + 1, queryEnd);
    if (report !== undefined) checkUnits(query, pathEnd + 1, report);
    url.query = encodeQuery(query, url.scheme, encoding);
  }
  if (queryEnd < text.length) {
    const fragment = text.slice(queryEnd + 1);
    if (report !== undefined) checkUnits(fragment, queryEnd + 1, report);
    url.fragment = encodeFragment(fragment);
  }
  return url;
}

/** The states from the scheme's colon to the end of the path. Each method takes the index to go on from. */
class HierarchyParser {
  /** As for `Uri`: without a live instance, each full collection throws away the optimised parser. */
  static readonly keepsShapeAlive = new HierarchyParser("", null);
  readonly url: Components;
  readonly #text: string;
  readonly #isSpecial: boolean;
  readonly #report: Report | undefined;

  constructor(text: string, scheme: string | null, report?: Report) {
    this.url = { scheme, userinfo: null, host: null, port: null, path: "", query: null, fragment: null };
    this.#text = text;
    this.#isSpecial = isSpecial(scheme);
    this.#report = report;
  }

  /** Scheme state and no scheme state. `index` is 0 when the scheme is the base's. */
  parse(index: number, base: Components | null): boolean {
    const { scheme } = this.url;
    const sameBase = base?.scheme === scheme ? base : null;
    if (index > 0 && !this.#isSpecial) return this.#pathOrAuthority(index);

    const lacksSlashes = index > 0 && !this.#text.startsWith("//", index);
    if (lacksSlashes && (scheme === "file" || sameBase !== null)) this.#warnOfSlashes(0, index);
    if (scheme === "file") return this.#file(index, sameBase);
    if (sameBase !== null) return this.#relative(index, sameBase);
    return this.#ignoreSlashes(index, lacksSlashes);
  }

  /** Path or authority state, and opaque path state. */
  #pathOrAuthority(index: number): boolean {
    if (this.#text.startsWith("//", index)) return this.#authority(index + 2);
    if (this.#text[index] === "/") return this.#path("", index + 1);
    const text = this.#text.slice(index);
    if (this.#report !== undefined) checkUnits(text, index, this.#report);
    this.url.path = parseOpaquePath(text);
    return true;
  }

  /** Relative state and relative slash state. */
  #relative(index: number, base: Components): boolean {
    const isRooted = this.#takeSlash(index);
    if (isRooted && this.#takeSlash(index + 1)) {
      return this.#isSpecial ? this.#ignoreSlashes(index, false) : this.#authority(index + 2);
    }
    this.url.userinfo = base.userinfo;
    this.url.host = base.host;
    this.url.port = base.port;
    return isRooted ? this.#path("", index + 1) : this.#relativePath(index, base);
  }

  #relativePath(index: number, base: Components): boolean {
    if (index < this.#text.length) return this.#path(shorten(base.path, base.scheme), index);
    this.url.path = base.path;
    this.url.query = base.query;
    return true;
  }

  /** Special authority ignore slashes state, from the first slash. */
  #ignoreSlashes(index: number, lacksSlashes: boolean): boolean {
    const end = matchEnd(SLASHES, this.#text, index);
    if (lacksSlashes || end > index + 2) this.#warnOfSlashes(index, end, "//");
    return this.#authority(end);
  }

  #authority(index: number): boolean {
    const end = authorityEnd(this.#text, index, this.url.scheme);
    return parseAuthority(this.url, this.#text.slice(index, end), index, this.#report) && this.#pathStart(end);
  }

  /** File state and file slash state. */
  #file(index: number, base: Components | null): boolean {
    const isRooted = this.#takeSlash(index);
    if (isRooted && this.#takeSlash(index + 1)) return this.#fileHost(index + 2);
    const start = isRooted ? index + 1 : index;
    const startsWithDrive = matchEnd(DRIVE_AHEAD, this.#text, start) > start;
    this.url.host = base?.host ?? "";
    if (base === null) return this.#path("", start);
    if (isRooted) return this.#path(startsWithDrive ? "" : (/^\/[a-z]:(?=\/|$)/i.exec(base.path)?.[0] ?? ""), start);
    if (!startsWithDrive) return this.#relativePath(start, base);
    const message = "a relative reference starts with a drive letter";
    this.#report?.warning("file-invalid-Windows-drive-letter", start, start + 2, message);
    return this.#path("", start);
  }

  /** File host state. */
  #fileHost(index: number): boolean {
    const end = authorityEnd(this.#text, index, "file");
    const text = this.#text.slice(index, end);
    if (DRIVE_LETTER.test(text)) {
      const message = "a drive letter stands where the host belongs";
      this.#report?.warning("file-invalid-Windows-drive-letter-host", index, end, message, `/${text[0]}:`);
      this.url.host = "";
      return this.#path("", index, end);
    }
    const host = text === "" ? "" : parseHost(text, false, index, this.#report);
    this.url.host = host === "localhost" ? "" : host;
    return host !== null && this.#pathStart(end);
  }

  /** Path start state. */
  #pathStart(index: number): boolean {
    if (this.#takeSlash(index)) return this.#path("", index + 1);
    if (this.#isSpecial) this.url.path = "/";
    return true;
  }

  /** Path state, adding to the serialized path `prefix`. */
  #path(prefix: string, index: number, checkFrom = index): boolean {
    if (this.#report !== undefined) checkUnits(this.#text.slice(checkFrom), checkFrom, this.#report, this.#isSpecial);
    this.url.path = appendPath(prefix, this.#text.slice(index), this.url.scheme);
    return true;
  }

  #takeSlash(index: number): boolean {
    if (this.#text[index] !== "\\" || !this.#isSpecial) return this.#text[index] === "/";
    warnOfBackslash(index, this.#report);
    return true;
  }

  #warnOfSlashes(start: number, end: number, fix?: string): void {
    const message = 'exactly "//" must follow this scheme';
    this.#report?.warning("special-scheme-missing-following-solidus", start, end, message, fix);
  }
}
