import { HEADER_ID } from "./cid.js";
import { definitionOf, schemeBy } from "./definition.js";
import { open } from "./field.js";
import { OPAQUE } from "./opaque.js";
import type { Reader, Scheme, Spelled } from "./scheme.js";
import { type Draft, escapeValue, shaped } from "./write.js";

/**
 * RFC 2392 §2. The ids are without angle brackets.
 *
 * @example
 * mid.parse("mid:m1@example.com/p1@example.com").contentId; // => "p1@example.com"
 */
export interface MidFields extends Spelled {
  scheme: "mid";
  messageId: string;
  contentId: string | null;
}

export const midReader: Reader<MidFields, Draft<MidFields, "messageId">> = {
  parse(input) {
    const [message, content, surplus] = open(input, "mid").body.split("/");
    surplus?.refuse("contentId", 'must have its "/" escaped');
    return {
      scheme: "mid",
      messageId: message.matching("messageId", HEADER_ID),
      contentId: content?.matching("contentId", HEADER_ID) ?? null,
    };
  },
};

export const midDefinition = /* @__PURE__ */ definitionOf(midReader, {
  equivalence: () => OPAQUE,
  format({ messageId, contentId }) {
    const part = contentId == null ? "" : `/${escapeValue(shaped("contentId", contentId, HEADER_ID))}`;
    return `mid:${escapeValue(shaped("messageId", messageId, HEADER_ID))}${part}`;
  },
});

/**
 * A message by its Message-ID, or a part of it.
 *
 * @example
 * mid.format({ messageId: "a/b@example.com" }); // => "mid:a%2Fb@example.com"
 */
export const mid: Scheme<MidFields, Draft<MidFields, "messageId">> = /* @__PURE__ */ schemeBy(midDefinition);
