import { definitionOf, schemeBy } from "./definition.js";
import { open, type Shape } from "./field.js";
import { OPAQUE } from "./opaque.js";
import type { Reader, Scheme, Spelled } from "./scheme.js";
import { type Draft, escapeValue, shaped } from "./write.js";

/**
 * RFC 2392 §2. Put the id between angle brackets to get the header's value.
 *
 * @example
 * cid.parse("cid:foo4%25foo1@bar.net").contentId; // => "foo4%foo1@bar.net"
 */
export interface CidFields extends Spelled {
  scheme: "cid";
  contentId: string;
}

/** The RFC wants an addr-spec, but mail is full of ids without "@". A line break would end the header. */
export const HEADER_ID: Shape = { pattern: /^[^\0-\x1F]+$/, expected: "an id without control characters" };

export const cidReader: Reader<CidFields, Draft<CidFields, "contentId">> = {
  parse: (input) => ({ scheme: "cid", contentId: open(input, "cid").body.matching("contentId", HEADER_ID) }),
};

export const cidDefinition = /* @__PURE__ */ definitionOf(cidReader, {
  equivalence: () => OPAQUE,
  format: ({ contentId }) => `cid:${escapeValue(shaped("contentId", contentId, HEADER_ID))}`,
});

/**
 * A part of a MIME message, by its Content-ID.
 *
 * @example
 * cid.format({ contentId: "a/b@example.com" }); // => "cid:a%2Fb@example.com"
 */
export const cid: Scheme<CidFields, Draft<CidFields, "contentId">> = /* @__PURE__ */ schemeBy(cidDefinition);
