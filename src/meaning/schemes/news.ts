import { open, type Shape } from "./field.js";
import type { Equivalence, Scheme } from "./scheme.js";
import { readServer, splitAuthority, writeOptionalServer } from "./server.js";
import { type Draft, escapeValue, refuseValue, shaped } from "./write.js";

/**
 * RFC 5538 §4. Exactly one of `messageId` and `groupPattern` is null.
 *
 * @example
 * news.parse("news:comp.infosystems.*").groupPattern; // => "comp.infosystems.*"
 */
export interface NewsFields {
  scheme: "news";
  /** Null means the reader's own server. */
  host: string | null;
  port: number;
  /** Without angle brackets. */
  messageId: string | null;
  /** A group's name, perhaps with the wildcards `*` and `?`. */
  groupPattern: string | null;
}

export const NNTP_PORT = 119;
const MESSAGE_ID: Shape = {
  pattern: /^(?!<)[^\0-\x1F@]*@[^\0-\x1F]*(?<!>)$/,
  expected: 'an id with "@" and without angle brackets',
};
const GROUP_PATTERN: Shape = { pattern: /^[^\0-\x1F@]+$/, expected: 'a pattern without "@" or control characters' };

/**
 * news URLs: an article by its Message-ID, or a set of groups.
 *
 * @example
 * news.format({ messageId: "a/1@example.com" }); // => "news:a%2F1@example.com"
 */
export const news: Scheme<NewsFields, Draft<NewsFields>> = {
  parse(input) {
    const { body } = open(input, "news");
    const [authority, path] = body.text.startsWith("//")
      ? splitAuthority(body)
      : [undefined, body.required("groupPattern")];
    const server = authority?.text ? readServer(authority, NNTP_PORT) : { host: null, port: NNTP_PORT };
    const messageId = path && /@|%40/.test(path.text) ? path.matching("messageId", MESSAGE_ID) : null;
    const groupPattern = messageId !== null ? null : path?.text ? path.matching("groupPattern", GROUP_PATTERN) : "*";
    return { scheme: "news", ...server, messageId, groupPattern };
  },

  format(fields) {
    const { messageId, groupPattern } = fields;
    if (messageId != null && groupPattern != null) refuseValue("messageId", "cannot go with a groupPattern");
    const target =
      messageId == null
        ? shaped("groupPattern", groupPattern, GROUP_PATTERN)
        : shaped("messageId", messageId, MESSAGE_ID);
    const server = writeOptionalServer(fields, NNTP_PORT);
    return `news:${server && `//${server}/`}${escapeValue(target)}`;
  },
};

export const newsEquivalence: Equivalence = {
  defaultPort: NNTP_PORT,
  skips: ["remove-dot-segments"],
  normalize: (href, { host, path }) =>
    host && path === "/" && href.endsWith("/") && !/[?#]/.test(href) ? `${href}*` : href,
};
