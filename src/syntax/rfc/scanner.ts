import type { Report } from "../core/problem.js";
import { indexBefore, matchEnd, nameOf } from "../core/text.js";
import { type Standard, Uri } from "../uri/uri.js";
import { scanCharacters } from "./characters.js";
import type { Grammar } from "./grammar.js";

const BEFORE_FIRST_DELIMITER = /[^:/?#]*/y;
const DIGITS = /\d*/y;

/**
 * Reads identifiers by a grammar without changing them. It splits at the delimiters first (RFC 3986 Appendix B) and
 * then tests each component, so that with a report it can go on past an error.
 */
export class Scanner {
  readonly #standard: Standard;
  readonly #grammar: Grammar;
  readonly #scheme: RegExp;

  constructor(standard: Standard, grammar: Grammar) {
    this.#standard = standard;
    this.#grammar = grammar;
    this.#scheme = new RegExp(grammar.scheme, "y");
  }

  scan(input: string, report?: Report): Uri | null {
    const { literals, opaquePart, allowsColonInFirstSegment, constraints = [], advice = [] } = this.#grammar;
    const queryEnd = indexBefore(input, "#", 0, input.length);
    const pathEnd = indexBefore(input, "?", 0, queryEnd);
    const delimiter = matchEnd(BEFORE_FIRST_DELIMITER, input, 0);
    const schemeStop = matchEnd(this.#scheme, input, 0);
    const isScheme = schemeStop === delimiter && delimiter > 0;
    const schemeEnd = input[delimiter] === ":" && (isScheme || !allowsColonInFirstSegment) ? delimiter : -1;
    let isValid = schemeEnd < 0 || isScheme;
    if (!isValid && report !== undefined) this.#reportScheme(input, schemeStop, schemeEnd, report);

    let hostStart = -1;
    let hostEnd = -1;
    let pathStart = schemeEnd + 1;
    if (input.startsWith("//", pathStart)) {
      const start = pathStart + 2;
      pathStart = indexBefore(input, "/", start, pathEnd);
      [hostStart, hostEnd] = this.#findHost(input, start, pathStart);
      isValid = this.#scanAuthority(input, start, hostStart, hostEnd, pathStart, report) && isValid;
    }

    const isOpaque = schemeEnd >= 0 && input[schemeEnd + 1] !== "/";
    const pathSet = (isOpaque && opaquePart) || literals.path;
    isValid = scanCharacters(input, pathStart, pathEnd, pathSet, "path", report) && isValid;
    isValid = scanCharacters(input, pathEnd + 1, queryEnd, literals.query, "query", report) && isValid;
    isValid = scanCharacters(input, queryEnd + 1, input.length, literals.fragment, "fragment", report) && isValid;
    if (!isValid && report === undefined) return null;

    const uri = new Uri(input, this.#standard, schemeEnd, hostStart, hostEnd, pathStart, pathEnd, queryEnd);
    for (const constraint of constraints) isValid = constraint(uri, report) && isValid;
    if (report !== undefined) for (const advise of advice) advise(uri, report);
    return isValid ? uri : null;
  }

  #reportScheme(input: string, stop: number, colon: number, report: Report): void {
    const spaces = input.search(/\S/);
    if (spaces < colon && matchEnd(this.#scheme, input, spaces) === colon) {
      report.error("invalid-character", 0, spaces, `${nameOf(input.charAt(0))} is not allowed before the scheme`, "");
    } else {
      // RFC 3986 §4.2: a colon before any slash must end a scheme.
      const message = 'the scheme is not valid; a relative path with ":" must start with "./"';
      report.error("invalid-scheme", stop, Math.max(colon, 1), message);
    }
  }

  /** RFC 3986 §3.2: authority = [ userinfo "@" ] host [ ":" port ] */
  #findHost(input: string, start: number, end: number): [start: number, end: number] {
    const { ipLiteral, registryName } = this.#grammar;
    const hostStart = Math.max(start, input.lastIndexOf("@", end - 1) + 1);
    const isBracketed = input[hostStart] === "[";
    const hostEnd = indexBefore(input, ":", isBracketed ? indexBefore(input, "]", hostStart, end) : hostStart, end);
    if (registryName === undefined || (isBracketed && ipLiteral !== undefined)) return [hostStart, hostEnd];
    const isServer = indexBefore(input, "@", start, end) >= hostStart - 1 && isPort(input, hostEnd, end);
    return isServer ? [hostStart, hostEnd] : [start, end];
  }

  #scanAuthority(
    input: string,
    start: number,
    hostStart: number,
    hostEnd: number,
    end: number,
    report?: Report,
  ): boolean {
    const { literals, ipLiteral, registryName } = this.#grammar;
    let isValid = scanCharacters(input, start, hostStart - 1, literals.userinfo, "userinfo", report);
    if (ipLiteral === undefined || input[hostStart] !== "[") {
      // A registry name is not split, so it may hold a password.
      const name = input.lastIndexOf("@", hostEnd - 1) < hostStart ? "host" : "userinfo";
      isValid = scanCharacters(input, hostStart, hostEnd, registryName ?? literals.host, name, report) && isValid;
    } else if (input[hostEnd - 1] !== "]" || !ipLiteral(input.slice(hostStart + 1, hostEnd - 1))) {
      report?.error("invalid-ip-literal", hostStart, hostEnd, "the host is not a valid IPv6 address");
      isValid = false;
    }
    if (isPort(input, hostEnd, end)) return isValid;
    report?.error("port-invalid", hostEnd + 1, end, "the port may hold only digits");
    return false;
  }
}

/** RFC 3986 §3.2.3: port = *DIGIT */
function isPort(input: string, hostEnd: number, end: number): boolean {
  return hostEnd === end || matchEnd(DIGITS, input, hostEnd + 1) === end;
}
