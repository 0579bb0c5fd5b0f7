import { open } from "./field.js";
import type { Equivalence, Scheme } from "./scheme.js";
import { readServer, type Server, splitAuthority, writeServer } from "./server.js";
import { type Draft, escapeValue, optional, refuseValue, required } from "./write.js";

/**
 * RFC 4156 §2: a database, a `search` in it, or the document of `wtype` and `wpath`.
 *
 * @example
 * wais.parse("wais://example.com/db?cats").search; // => "cats"
 */
export interface WaisFields extends Server {
  scheme: "wais";
  database: string;
  search: string | null;
  wtype: string | null;
  wpath: string | null;
}

const PORT = 210;
const RESERVED = ";:@&=";

/**
 * wais URLs (historic).
 *
 * @example
 * wais.format({ host: "example.com", database: "db", wtype: "TEXT", wpath: "a/b" }); // => "wais://example.com/db/TEXT/a%2Fb"
 */
export const wais: Scheme<WaisFields, Draft<WaisFields, "host" | "database">> = {
  parse(input) {
    const [hierarchy, search] = open(input, "wais").body.cut("?");
    const [authority, path] = splitAuthority(hierarchy);
    const server = readServer(authority, PORT);
    const [database, document] = (path ?? authority.missing("database")).cut("/");
    const [wtype, wpath] = document?.cut("/") ?? [];
    if (wtype && !wpath) wtype.missing("wpath");
    if (wtype && search) search.refuse("search", "cannot go with a document");
    return {
      scheme: "wais",
      ...server,
      database: database.required("database").octets("database"),
      search: search?.octets("search") ?? null,
      wtype: wtype?.octets("wtype") ?? null,
      wpath: wpath?.octets("wpath") ?? null,
    };
  },

  format(fields) {
    const { database, search, wtype, wpath } = fields;
    if ((wtype == null) !== (wpath == null)) refuseValue("wpath", "and wtype go together");
    if (wtype != null && search != null) refuseValue("search", "cannot go with a document");
    const target = optional("?", search) + optional("/", wtype, RESERVED) + optional("/", wpath, RESERVED);
    return `wais://${writeServer(fields, PORT)}/${escapeValue(required("database", database), RESERVED)}${target}`;
  },
};

export const waisEquivalence: Equivalence = { defaultPort: PORT, skips: ["remove-dot-segments"] };
