import { definitionOf, schemeBy } from "./definition.js";
import { open } from "./field.js";
import type { Equivalence, Reader, Scheme, SchemeAdvice, Spelled } from "./scheme.js";
import { readServer, type Server, splitAuthority, writeServer } from "./server.js";
import { type Draft, escapeValue, optional, refuseValue, required } from "./write.js";

/**
 * RFC 4156 §2: a database, a `search` in it, or the document of `wtype` and `wpath`.
 *
 * @example
 * wais.parse("wais://example.com/db?cats").search; // => "cats"
 */
export interface WaisFields extends Server, Spelled {
  scheme: "wais";
  /** It may be empty (RFC 1738 §5). */
  database: string;
  search: string | null;
  wtype: string | null;
  wpath: string | null;
}

const PORT = 210;
const RESERVED = ";:@&=";

export const waisReader: Reader<WaisFields, Draft<WaisFields, "host" | "database">> = {
  sent: ["database", "search", "wtype", "wpath"],
  parse(input) {
    const [hierarchy, search] = open(input, "wais").body.cut("?");
    const [authority, path] = splitAuthority(hierarchy);
    const server = readServer(authority, PORT);
    const [database, document] = path?.cut("/") ?? [];
    const [wtype, wpath] = document?.cut("/") ?? [];
    if (wtype && !wpath) wtype.missing("wpath");
    if (wtype && search) search.refuse("search", "cannot go with a document");
    return {
      scheme: "wais",
      ...server,
      database: database?.octets("database") ?? "",
      search: search?.octets("search") ?? null,
      wtype: wtype?.octets("wtype") ?? null,
      wpath: wpath?.octets("wpath") ?? null,
    };
  },
};

export const waisDefinition = /* @__PURE__ */ definitionOf(waisReader, {
  equivalence: () => waisEquivalence,
  format(fields) {
    const { database, search, wtype, wpath } = fields;
    if ((wtype == null) !== (wpath == null)) refuseValue("wpath", "and wtype go together");
    if (wtype != null && search != null) refuseValue("search", "cannot go with a document");
    const target = optional("?", search) + optional("/", wtype, RESERVED) + optional("/", wpath, RESERVED);
    return `wais://${writeServer(fields, PORT)}/${escapeValue(database ?? required<string>("database", database), RESERVED)}${target}`;
  },
});

/**
 * wais URLs (historic).
 *
 * @example
 * wais.format({ host: "example.com", database: "db", wtype: "TEXT", wpath: "a/b" }); // => "wais://example.com/db/TEXT/a%2Fb"
 */
export const wais: Scheme<WaisFields, Draft<WaisFields, "host" | "database">> = /* @__PURE__ */ schemeBy(
  waisDefinition,
);

export const waisEquivalence: Equivalence = { defaultPort: PORT, skips: ["remove-dot-segments"] };

/** RFC 1738 §5: waisdatabase = "wais://" hostport "/" database */
export const adviseOnWais: SchemeAdvice = (input, report) => {
  const [authority, path] = splitAuthority(open(input, "wais").body.cut("?")[0]);
  if (path === undefined) authority.slice(authority.text.length).warn(report, "database", 'should follow a "/"');
};
