import type { Identifier } from "../../syntax/uri/identifier.js";
import { Field, open, type Shape } from "./field.js";
import type { Equivalence, Scheme } from "./scheme.js";
import { readServer, type Server, writeServer } from "./server.js";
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
  sources: Server[];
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

const KIND: Shape = { pattern: /^(?:file|server)$/i, expected: "file or server" };
const SIZE: Shape = { pattern: /^\d{1,15}$/, expected: "a number of bytes" };
const HASH: Shape = { pattern: /^[\da-f]{32}$/i, expected: "32 hex digits" };
const AICH: Shape = { pattern: /^[a-z2-7]{32}$/i, expected: "32 base32 characters" };

function parse(input: Identifier): Ed2kFileFields | Ed2kServerFields {
  const { rest } = open(input, "ed2k");
  // Browsers escape the bars, and then all of them.
  const isEscaped = /^\/\/%7C/i.test(rest.text);
  const [slashes, kind, ...parts] = isEscaped
    ? new Field(rest.input, rest.start, rest.text.replaceAll("%7c", "%7C")).split("%7C")
    : rest.split("|");
  if (slashes.text !== "//" || kind === undefined) return rest.slice(0, 0).missing("kind");
  const part = (index: number, name: string): Field => parts[index] ?? rest.missing(name);

  if (kind.matching("kind", KIND).toLowerCase() === "server") {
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
    else if (option.text.startsWith("sources,"))
      fields.sources = option
        .items(",")
        .slice(1)
        .map((source) => readServer(source, null));
    else if (option.text !== "/" && option.text !== "")
      option.refuse("sources", 'must start with "h=", "p=", "s=" or "sources,"');
  }
  return fields;
}

/**
 * ed2k links, as eMule writes them. No generic grammar accepts their bars.
 *
 * @example
 * ed2k.format({ kind: "server", host: "192.0.2.1", port: 4661 }); // => "ed2k://|server|192.0.2.1|4661|/"
 */
export const ed2k: Scheme<
  Ed2kFileFields | Ed2kServerFields,
  Draft<Ed2kFileFields, "name" | "size" | "hash"> | Draft<Ed2kServerFields, "kind" | "host" | "port">
> = {
  parse,
  format(fields) {
    if (fields.kind === "server") return `ed2k://|server|${writeServer(fields, null).replace(/:(?=\d+$)/, "|")}|/`;
    const { name, size, hash, aich, partHashes = [], webSources = [], sources = [] } = fields;
    const parts = [escapeValue(required("name", name)), shaped("size", size, SIZE), shaped("hash", hash, HASH)];
    if (partHashes.length > 0) parts.push(`p=${partHashes.map((part) => shaped("partHashes", part, HASH)).join(":")}`);
    if (aich != null) parts.push(`h=${shaped("aich", aich, AICH)}`);
    const peers = sources.map((source) => `,${writeServer(source, null).replaceAll(",", "%2C")}`).join("");
    return `ed2k://|file|${parts.concat(webSources.map((url) => `s=${escapeSlashed(url)}`)).join("|")}|/${peers && `|sources${peers}|/`}`;
  },
};

export const ed2kEquivalence: Equivalence = {
  skips: ["lowercase-host", "remove-dot-segments", "add-root-path"],
  normalize(href) {
    const fields = parse(href);
    return ed2k.format(
      fields.kind === "server"
        ? fields
        : { ...fields, hash: fields.hash.toUpperCase(), aich: fields.aich?.toUpperCase() },
    );
  },
  key(href) {
    const fields = parse(href);
    return ed2k
      .format(fields.kind === "server" ? fields : { name: "-", size: fields.size, hash: fields.hash.toUpperCase() })
      .replaceAll("|", "%7C");
  },
};
