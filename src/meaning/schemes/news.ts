import { split, startsOf } from "../../syntax/uri/split.js";
import { definitionOf, schemeBy } from "./definition.js";
import { open, type Shape } from "./field.js";
import type { Definition, Equivalence, Reader, Scheme, Spelled } from "./scheme.js";
import {
  type RareCredentials,
  readServer,
  splitAuthority,
  splitCredentials,
  writeLogin,
  writeOptionalServer,
  writeUserinfo,
} from "./server.js";
import { type Draft, escapeValue, refuseValue, shaped } from "./write.js";

/**
 * RFC 5538 §4. Exactly one of `messageId` and `groupPattern` is null.
 *
 * @example
 * news.parse("news:comp.infosystems.*").groupPattern; // => "comp.infosystems.*"
 */
export interface NewsFields extends RareCredentials, Spelled {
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

type Named<Name> = Omit<NewsFields, "scheme"> & { scheme: Name };

function newsReaderOf<Name extends "news" | "snews">(
  scheme: Name,
  port: number,
): Reader<Named<Name>, Draft<Omit<NewsFields, "scheme">>> {
  return {
    sent: ["user", "password"],
    // §4: "%3E" is not allowed. It would close the id in the command that fetches the article.
    hazard: ({ messageId }, text) =>
      messageId?.includes(">")
        ? { name: "messageId", character: ">", from: startsOf(split(text ?? "")).path }
        : undefined,

    parse(input) {
      const { body } = open(input, scheme);
      const [authority, path] = body.text.startsWith("//")
        ? splitAuthority(body)
        : [undefined, body.required("groupPattern")];
      const [credentials, hostport] = authority?.text ? splitCredentials(authority) : [];
      const server = hostport ? readServer(hostport, port) : { host: null, port };
      const messageId = path && /@|%40/.test(path.text) ? path.matching("messageId", MESSAGE_ID) : null;
      const groupPattern = messageId !== null ? null : path?.text ? path.matching("groupPattern", GROUP_PATTERN) : "*";
      return { scheme, ...credentials, ...server, messageId, groupPattern };
    },
  };
}

export const newsReader = /* @__PURE__ */ newsReaderOf("news", NNTP_PORT);

/** §8.1: snews has the same syntax, with another port. */
export function newsDefinitionOf<Name extends "news" | "snews">(
  scheme: Name,
  port: number,
  equivalence: () => Equivalence,
): Definition<Named<Name>, Draft<Omit<NewsFields, "scheme">>> {
  return definitionOf(newsReaderOf(scheme, port), {
    equivalence,
    format(fields) {
      const { messageId, groupPattern } = fields;
      if (messageId != null && groupPattern != null) refuseValue("messageId", "cannot go with a groupPattern");
      const target =
        messageId == null
          ? shaped("groupPattern", groupPattern, GROUP_PATTERN)
          : shaped("messageId", messageId, MESSAGE_ID);
      const server = writeUserinfo(fields) ? writeLogin(fields, port) : writeOptionalServer(fields, port);
      return `${scheme}:${server && `//${server}/`}${escapeValue(target)}`;
    },
  });
}

export const newsDefinition = /* @__PURE__ */ newsDefinitionOf("news", NNTP_PORT, () => newsEquivalence);

/**
 * news URLs: an article by its Message-ID, or a set of groups.
 *
 * @example
 * news.format({ messageId: "a/1@example.com" }); // => "news:a%2F1@example.com"
 */
export const news: Scheme<NewsFields, Draft<NewsFields>> = /* @__PURE__ */ schemeBy(newsDefinition);

export const newsEquivalence: Equivalence = {
  defaultPort: NNTP_PORT,
  skips: ["remove-dot-segments"],
  normalize: (href, { host, path }) =>
    host && path === "/" && href.endsWith("/") && !/[?#]/.test(href) ? `${href}*` : href,
};
