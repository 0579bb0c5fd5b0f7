import { definitionOf, schemeBy } from "./definition.js";
import { open, readPairs } from "./field.js";
import type { Equivalence, Reader, Scheme, Spelled } from "./scheme.js";
import { readServer, type Server, splitAuthority, writeServer } from "./server.js";
import { type Draft, escapeOpaquePath, writePairs } from "./write.js";

/**
 * RFC 4157 §2.
 *
 * @example
 * prospero.parse("prospero://example.com//pros/name").hsoname; // => "/pros/name"
 */
export interface ProsperoFields extends Server, Spelled {
  scheme: "prospero";
  /** The object's name on that host: opaque, slashes included. */
  hsoname: string;
  fields: [name: string, value: string][];
}

const PORT = 1525;

export const prosperoReader: Reader<ProsperoFields, Draft<ProsperoFields, "host" | "hsoname">> = {
  sent: ["hsoname", "fields"],
  parse(input) {
    const [authority, path] = splitAuthority(open(input, "prospero").body);
    const server = readServer(authority, PORT);
    const [hsoname, ...fields] = (path ?? authority.missing("hsoname")).split(";");
    fields.find(({ text }) => !text.includes("="))?.refuse("fields", "must be name=value pairs");
    return { scheme: "prospero", ...server, hsoname: hsoname.octets("hsoname"), fields: readPairs(fields, "fields") };
  },
};

export const prosperoDefinition = /* @__PURE__ */ definitionOf(prosperoReader, {
  equivalence: () => prosperoEquivalence,
  format({ hsoname = "", fields = [], ...server }) {
    return `prospero://${writeServer(server, PORT)}/${[escapeOpaquePath(hsoname, ";"), ...writePairs(fields, ";=")].join(";")}`;
  },
});

/**
 * prospero URLs (historic).
 *
 * @example
 * prospero.format({ host: "example.com", hsoname: "a", fields: [["OBJECT-VERSION", "2"]] }); // => "prospero://example.com/a;OBJECT-VERSION=2"
 */
export const prospero: Scheme<ProsperoFields, Draft<ProsperoFields, "host" | "hsoname">> = /* @__PURE__ */ schemeBy(
  prosperoDefinition,
);

export const prosperoEquivalence: Equivalence = { defaultPort: PORT, skips: ["remove-dot-segments"] };
