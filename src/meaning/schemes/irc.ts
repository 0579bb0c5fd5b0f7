import { startsOf } from "../../syntax/uri/split.js";
import { definitionOf, schemeBy } from "./definition.js";
import { hasDotSegment, open, readPairs } from "./field.js";
import type { Definition, Equivalence, Reader, Scheme, Spelled } from "./scheme.js";
import { type Credentials, readLogin, type Server, splitAuthority, writeLogin } from "./server.js";
import { type Draft, escapeValue, refuseValue, required, writePairs } from "./write.js";

/**
 * draft-butcher-irc-url-04.
 *
 * @example
 * irc.parse("irc://irc.example.net/chat").target; // => "#chat"
 */
export interface IrcFields extends Credentials, Server, Spelled {
  scheme: "irc" | "ircs";
  /** A channel with its prefix or, under the flag `isuser` or `isnick`, a nickname. */
  target: string | null;
  /** In lower case. */
  flags: string[];
  options: [name: string, value: string][];
}

// RFC 7194 registers 6697, which practice follows; the draft had 994.
const PORTS = { irc: 6667, ircs: 6697 };

function needsPrefix(target: string, flags: readonly string[]): boolean {
  return /^[^#&+!]/.test(target) && !flags.includes("isuser") && !flags.includes("isnick");
}

function parse(input: string): IrcFields {
  // A "#" starts a channel's name, not a fragment.
  const { scheme, rest } = open(input, "irc", "ircs");
  const [hierarchy, options] = rest.cut("?");
  const [authority, path] = splitAuthority(hierarchy);
  const login = readLogin(authority, PORTS[scheme]);
  const [written, ...flagFields] = path?.split(",") ?? [];
  const flags = flagFields.map((flag) => flag.required("flags").decode("flags").toLowerCase());
  const name = written?.octets("target") ?? "";
  if (/[\0\r\n]/.test(name)) written?.refuse("target", "cannot hold a line break");
  const target = needsPrefix(name, flags) ? `#${name}` : name || null;
  return { scheme, ...login, target, flags, options: readPairs(options?.items("&") ?? [], "options") };
}

export const ircReader: Reader<IrcFields, Draft<IrcFields, "host">> = {
  sent: ["user", "password", "flags", "options"],
  parse,
};

function named(name: IrcFields["scheme"]): Definition<IrcFields, Draft<IrcFields, "host">> {
  return definitionOf(ircReader, {
    equivalence: (_, { scheme }) => ircEquivalence(scheme),
    format(fields) {
      const { target, flags = [], options = [] } = fields;
      const scheme = (fields.scheme ?? name) === "irc" ? "irc" : "ircs";
      if (/[\0\r\n]/.test(target ?? "")) refuseValue("target", "cannot hold a line break");
      const path = [target ?? "", ...flags.map((flag) => required("flags", flag))]
        .map((part) => escapeValue(part, ",&+"))
        .join(",");
      return `${scheme}://${writeLogin(fields, PORTS[scheme])}/${path}${options.length > 0 ? "?" : ""}${writePairs(options, "&=").join("&")}`;
    },
  });
}

export const ircDefinition = /* @__PURE__ */ named("irc");

/**
 * IRC URLs. It reads ircs too, and writes it if `scheme` says so.
 *
 * @example
 * irc.format({ host: "irc.example.net", target: "#c#" }); // => "irc://irc.example.net/%23c%23"
 */
export const irc: Scheme<IrcFields, Draft<IrcFields, "host">> = /* @__PURE__ */ schemeBy(ircDefinition);

/**
 * The same as `irc`, but it writes ircs unless `scheme` says otherwise.
 *
 * @example
 * ircs.parse("ircs://irc.example.net/alice,isuser").target; // => "alice"
 */
export const ircs: Scheme<IrcFields, Draft<IrcFields, "host">> = /* @__PURE__ */ schemeBy(
  /* @__PURE__ */ named("ircs"),
);

export function ircEquivalence(scheme: IrcFields["scheme"]): Equivalence {
  return {
    defaultPort: PORTS[scheme],
    skips: ["remove-dot-segments"],
    // "/chat", "/#chat" and "/%23chat" are one channel.
    normalize(href, components) {
      const start = startsOf(components).path + 1;
      // Its dot segments keep it from the URL Standard's parser, so they must stay as they are.
      if (hasDotSegment(href.slice(start))) return href;
      const tail = href.slice(start).replaceAll("#", "%23");
      const isImplied = parse(href).target?.startsWith("#") && !tail.startsWith("%23");
      return href.slice(0, start) + (isImplied ? "%23" : "") + tail;
    },
  };
}
