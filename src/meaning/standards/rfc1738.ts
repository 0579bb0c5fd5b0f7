import { ALPHA, type CharSet, DIGIT } from "../../syntax/core/char-set.js";
import type { Report } from "../../syntax/core/problem.js";
import { cut, indexBefore, matchEnd } from "../../syntax/core/text.js";
import type { Profile } from "../../syntax/rfc/profile.js";
import type { Uri } from "../../syntax/uri/uri.js";
import { rfc1808 } from "./rfc1808.js";

// RFC 1738 §5: unreserved = alpha / digit / safe / extra
const UNRESERVED: CharSet = `${ALPHA}${DIGIT}$\\-_.+!*'(),`;
// uchar = unreserved / escape. The scanner has checked the escapes, so "%" stands for them.
const UCHAR: CharSet = `${UNRESERVED}%`;

interface SchemeGrammar {
  readonly form: string;
  readonly server?: "login" | "hostport" | "optional-host";
  /** What follows the server, or the colon. It matches as far as it can, so that the fault has a place. */
  readonly rest: RegExp;
  /** Whether that may be empty. */
  readonly optional?: boolean;
}

const rest = (source: string): RegExp => new RegExp(source, "y");
const FPATH = `[${UCHAR}?:@&=/]*`;
const SEARCH = `[${UCHAR};:@&=]*`;
const GROUP = `[${ALPHA}][${ALPHA}${DIGIT}\\-.+_]*`;
const FIELD = `[${UCHAR}?:@&]*`;

// §5, the ten predefined schemes
const SCHEMES = new Map<string, SchemeGrammar>(
  Object.entries({
    ftp: {
      form: "ftp://login[/path[;type=a|i|d]]",
      server: "login",
      rest: rest(`/${FPATH}(?:;type=[AIDaid])?`),
      optional: true,
    },
    file: { form: "file://[host]/path", server: "optional-host", rest: rest(`/${FPATH}`) },
    http: {
      form: "http://host[:port][/path[?search]]",
      server: "hostport",
      rest: rest(`/[${UCHAR};:@&=/]*(?:\\?${SEARCH})?`),
      optional: true,
    },
    gopher: { form: "gopher://host[:port][/selector]", server: "hostport", rest: rest("/.*"), optional: true },
    mailto: { form: "mailto:address", rest: rest(".+") },
    news: { form: "news:*, news:group or news:id@host", rest: rest(`[${UCHAR};/?:&=]+@[^@]+|\\*|${GROUP}`) },
    nntp: { form: "nntp://host[:port]/group[/number]", server: "hostport", rest: rest(`/${GROUP}(?:/\\d+)?`) },
    telnet: { form: "telnet://login[/]", server: "login", rest: rest("/"), optional: true },
    wais: {
      form: "wais://host[:port]/database[?search|/type/path]",
      server: "hostport",
      rest: rest(`/[${UCHAR}]*(?:\\?${SEARCH}|/[${UCHAR}]*/[${UCHAR}]*)?`),
    },
    prospero: {
      form: "prospero://host[:port]/path[;name=value]",
      server: "hostport",
      rest: rest(`/${FPATH}(?:;${FIELD}=${FIELD}){0,4096}`),
    },
  } as const),
);

const USER_AND_PASSWORD = new RegExp(`^[${UCHAR};?&=]*(?::[${UCHAR};?&=]*)?$`);

/** §5: host = hostname / hostnumber, where the last label of a name starts with a letter. */
function isHost(text: string): boolean {
  const labels = text.split(".");
  if (labels.length === 4 && labels.every((label) => /^\d+$/.test(label))) return true;
  return labels.every((label) => /^(?!-)[a-z\d-]+(?<!-)$/i.test(label)) && /^[a-z]/i.test(labels.at(-1) ?? "");
}

type Span = readonly [start: number, end: number];

function faultInServer(text: string, start: number, end: number, server: SchemeGrammar["server"]): Span | null {
  const at = indexBefore(text, "@", start, end);
  if (at < end && (server !== "login" || !USER_AND_PASSWORD.test(text.slice(start, at)))) return [start, at + 1];
  const hostStart = at < end ? at + 1 : start;
  const serverEnd = indexBefore(text, "?", hostStart, end);
  const [host, port] = cut(text.slice(hostStart, serverEnd), ":");
  const hostEnd = hostStart + host.length;
  if (!isHost(host) && !(host === "" && server === "optional-host")) return [hostStart, hostEnd];
  if (port !== null && (server === "optional-host" || !/^\d+$/.test(port))) return [hostEnd, serverEnd];
  return serverEnd < end ? [serverEnd, end] : null;
}

function faultIn(text: string, afterColon: number, { server, rest, optional }: SchemeGrammar): Span | null {
  let start = afterColon;
  if (server !== undefined) {
    if (!text.startsWith("//", start)) return [start, start];
    start = indexBefore(text, "/", start + 2, text.length);
    const fault = faultInServer(text, afterColon + 2, start, server);
    if (fault !== null) return fault;
  }
  const end = matchEnd(rest, text, start);
  return end === text.length && (end > start || optional) ? null : [end, text.length];
}

function followsItsScheme({ scheme, href, queryEnd }: Uri, report?: Report): boolean {
  const name = scheme?.toLowerCase() ?? "";
  const grammar = SCHEMES.get(name);
  if (grammar === undefined) return true;
  const text = href.slice(0, queryEnd);
  const hostStart = name === "news" ? text.indexOf("@") + 1 : 0;
  const fault: Span | null =
    hostStart > 0 && !isHost(text.slice(hostStart)) ? [hostStart, queryEnd] : faultIn(text, name.length + 1, grammar);
  if (fault !== null) report?.error("scheme-grammar", ...fault, `RFC 1738 wants ${grammar.form}`);
  return fault === null;
}

const generic = rfc1808(UNRESERVED);

/** RFC 1738, with the relative references and fragments of RFC 1808. */
export const RFC_1738: Profile = { ...generic, grammar: { ...generic.grammar, constraints: [followsItsScheme] } };
