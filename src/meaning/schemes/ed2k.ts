import { URI_LITERALS } from "../../syntax/core/char-set.js";
import { escapeText, wellFormed } from "../../syntax/percent/escape.js";
import { definitionOf, schemeBy } from "./definition.js";
import { Field, open, type Shape } from "./field.js";
import type { Equivalence, Reader, Scheme } from "./scheme.js";
import { readLogin, readServer, type Server, splitAuthority, writeServer } from "./server.js";
import { type Draft, escapeSlashed, escapeValue, required, shaped } from "./write.js";

/**
 * An ed2k link to a file, which its size and hash identify.
 *
 * @example
 * const fields = ed2k.parse("ed2k://|file|a%20b.txt|0|31D6CFE0D16AE931B73C59D7E0C089C0|/");
 * fields.kind === "file" && fields.name; // => "a b.txt"
 */
export interface Ed2kFileFields {
  scheme: "ed2k";
  kind: "file";
  name: string;
  size: number;
  hash: string;
  /** `h=` */
  aich: string | null;
  /** `p=` */
  partHashes: string[];
  /** `s=` */
  webSources: string[];
  /** Those of every `sources,` part. */
  sources: Server[];
  /** `sources@`, each with its last day as YYMMDD. Present only if there are any. */
  expiringSources?: { expires: string; sources: Server[] }[];
  /** The parts that have no field here, such as `f=…`. Clients ignore those they do not know. Present only if there are any. */
  options?: string[];
}

/**
 * An ed2k link to a server.
 *
 * @example
 * ed2k.parse("ed2k://|server|192.0.2.1|4661|/"); // => { scheme: "ed2k", kind: "server", host: "192.0.2.1", port: 4661 }
 */
export interface Ed2kServerFields extends Server {
  scheme: "ed2k";
  kind: "server";
}

/**
 * An ed2k link to a list of servers. The host and port are those that the list is fetched from.
 *
 * @example
 * const fields = ed2k.parse("ed2k://|serverlist|http://example.com/server.met|/");
 * fields.kind === "serverlist" && fields.url; // => "http://example.com/server.met"
 */
export interface Ed2kServerListFields extends Server {
  scheme: "ed2k";
  kind: "serverlist";
  /** An http, https or ftp URL, with its own escapes. */
  url: string;
}

const KIND: Shape = { pattern: /^(?:file|server|serverlist)$/i, expected: "file, server or serverlist" };
const LIST_URL: Shape = { pattern: /^(?:https?|ftp):\/\//i, expected: "an http, https or ftp URL" };
const DAY: Shape = { pattern: /^\d{6}$/, expected: "a day, as YYMMDD" };
const OPTION: Shape = {
  pattern: { test: (text) => text !== "/" && !/^[hps]=/.test(text) && !/^sources[,@]/i.test(text) },
  expected: "parts that have no field of their own",
};
const SIZE: Shape = { pattern: /^\d{1,15}$/, expected: "a number of bytes" };
const HASH: Shape = { pattern: /^[\da-f]{32}$/i, expected: "32 hex digits" };
const AICH: Shape = { pattern: /^[a-z2-7]{32}$/i, expected: "32 base32 characters" };

function readServerList(field: Field): Ed2kServerListFields {
  const url = field.required("url").verbatim("url");
  if (!LIST_URL.pattern.test(url)) field.refuse("url", `must be ${LIST_URL.expected}`);
  const [authority] = splitAuthority(
    field
      .slice(url.indexOf(":") + 1)
      .cut("#")[0]
      .cut("?")[0],
  );
  const { host, port } = readLogin(authority, /^https/i.test(url) ? 443 : /^http/i.test(url) ? 80 : 21);
  return { scheme: "ed2k", kind: "serverlist", url, host, port };
}

function readSources(list: Field, sources: Server[]): Server[] {
  for (const source of list.items(",").slice(1)) sources.push(readServer(source, null));
  return sources;
}

function writeSources(sources: readonly Server[]): string {
  return sources.map((source) => `,${writeServer(source, null).replaceAll(",", "%2C")}`).join("");
}

function parse(input: string): Ed2kFileFields | Ed2kServerFields | Ed2kServerListFields {
  const { rest } = open(input, "ed2k");
  // Browsers escape the bars, and then all of them.
  const isEscaped = /^\/\/%7C/i.test(rest.text);
  const [slashes, kind, ...parts] = isEscaped
    ? new Field(rest.input, rest.start, rest.text.replaceAll("%7c", "%7C")).split("%7C")
    : rest.split("|");
  if (slashes.text !== "//" || kind === undefined) return rest.slice(0, 0).missing("kind");
  const part = (index: number, name: string): Field => parts[index] ?? rest.missing(name);

  const name = kind.matching("kind", KIND).toLowerCase();
  if (name === "serverlist") return readServerList(part(0, "url"));
  if (name === "server") {
    const host = part(0, "host");
    const hostport = new Field(host.input, host.start, `${host.text}:${part(1, "port").text}`);
    return { scheme: "ed2k", kind: "server", ...readServer(hostport, null) };
  }
  const fields: Ed2kFileFields = {
    scheme: "ed2k",
    kind: "file",
    name: part(0, "name").required("name").octets("name"),
    size: Number(part(1, "size").matching("size", SIZE)),
    hash: part(2, "hash").matching("hash", HASH),
    aich: null,
    partHashes: [],
    webSources: [],
    sources: [],
  };
  for (const option of parts.slice(3)) {
    const value = option.slice(2);
    if (option.text.startsWith("h=")) fields.aich = value.matching("aich", AICH);
    else if (option.text.startsWith("p="))
      fields.partHashes = value.split(":").map((hash) => hash.matching("partHashes", HASH));
    else if (option.text.startsWith("s=")) fields.webSources.push(value.octets("webSources"));
    else if (/^sources,/i.test(option.text)) readSources(option, fields.sources);
    else if (/^sources@/i.test(option.text)) {
      const expires = option.cut(",")[0].slice("sources@".length).matching("expiringSources", DAY);
      fields.expiringSources ??= [];
      fields.expiringSources.push({ expires, sources: readSources(option, []) });
    } else if (option.text !== "/" && option.text !== "") {
      fields.options ??= [];
      fields.options.push(option.matching("options", OPTION));
    }
  }
  return fields;
}

export const ed2kReader: Reader<
  Ed2kFileFields | Ed2kServerFields | Ed2kServerListFields,
  | Draft<Ed2kFileFields, "name" | "size" | "hash">
  | Draft<Ed2kServerFields, "kind" | "host" | "port">
  | Draft<Ed2kServerListFields, "kind" | "url">
> = {
  sent: ["webSources"],
  parse,
};

export const ed2kDefinition = /* @__PURE__ */ definitionOf(ed2kReader, {
  // The fields hold all that a link is compared by.
  equivalence: () => null,
  format(fields) {
    if (fields.kind === "serverlist")
      return `ed2k://|serverlist|${escapeText(wellFormed(shaped("url", fields.url, LIST_URL)), `${URI_LITERALS.query}#[\\]`)}|/`;
    if (fields.kind === "server") return `ed2k://|server|${writeServer(fields, null).replace(/:(?=\d+$)/, "|")}|/`;
    const { name, size, hash, aich, partHashes = [], webSources = [], sources = [] } = fields;
    const parts = [escapeValue(required("name", name)), shaped("size", size, SIZE), shaped("hash", hash, HASH)];
    if (partHashes.length > 0) parts.push(`p=${partHashes.map((part) => shaped("partHashes", part, HASH)).join(":")}`);
    if (aich != null) parts.push(`h=${shaped("aich", aich, AICH)}`);
    for (const url of webSources) parts.push(`s=${escapeSlashed(url)}`);
    for (const option of fields.options ?? []) parts.push(escapeSlashed(shaped("options", option, OPTION)));
    const peers = (fields.expiringSources ?? []).map(
      (group) => `|sources@${shaped("expiringSources", group.expires, DAY)}${writeSources(group.sources)}|/`,
    );
    return `ed2k://|file|${parts.join("|")}|/${sources.length > 0 ? `|sources${writeSources(sources)}|/` : ""}${peers.join("")}`;
  },
});

/**
 * ed2k links, as eMule writes them. No generic grammar accepts their bars.
 *
 * @example
 * ed2k.format({ kind: "server", host: "192.0.2.1", port: 4661 }); // => "ed2k://|server|192.0.2.1|4661|/"
 */
export const ed2k: Scheme<
  Ed2kFileFields | Ed2kServerFields | Ed2kServerListFields,
  | Draft<Ed2kFileFields, "name" | "size" | "hash">
  | Draft<Ed2kServerFields, "kind" | "host" | "port">
  | Draft<Ed2kServerListFields, "kind" | "url">
> = /* @__PURE__ */ schemeBy(ed2kDefinition);

export const ed2kEquivalence: Equivalence = {
  skips: ["lowercase-host", "remove-dot-segments", "add-root-path"],
  normalize(href) {
    const fields = parse(href);
    return ed2kDefinition.format(
      fields.kind !== "file"
        ? fields
        : { ...fields, hash: fields.hash.toUpperCase(), aich: fields.aich?.toUpperCase() },
    );
  },
  key(href) {
    const fields = parse(href);
    return ed2kDefinition
      .format(fields.kind !== "file" ? fields : { name: "-", size: fields.size, hash: fields.hash.toUpperCase() })
      .replaceAll("|", "%7C");
  },
};
