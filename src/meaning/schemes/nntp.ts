import { definitionOf, schemeBy } from "./definition.js";
import { open, type Shape } from "./field.js";
import { NNTP_PORT } from "./news.js";
import type { Equivalence, Reader, Scheme, Spelled } from "./scheme.js";
import {
  type RareCredentials,
  readServer,
  type Server,
  splitAuthority,
  splitCredentials,
  writeLogin,
} from "./server.js";
import { type Draft, escapeValue, shaped } from "./write.js";

/**
 * RFC 5538 §3.
 *
 * @example
 * nntp.parse("nntp://news.example.com/example.group/12345").articleNumber; // => 12345
 */
export interface NntpFields extends RareCredentials, Server, Spelled {
  scheme: "nntp";
  group: string;
  /** Local to this server. */
  articleNumber: number | null;
}

const GROUP: Shape = { pattern: /^[^\0-\x1F]+$/, expected: "a name without control characters" };
const ARTICLE_NUMBER: Shape = {
  pattern: { test: (text) => /^\d{1,16}$/.test(text) && Number.isSafeInteger(Number(text)) },
  expected: "a number below 2^53",
};

export const nntpReader: Reader<NntpFields, Draft<NntpFields, "host" | "group">> = {
  sent: ["user", "password"],
  parse(input) {
    const [authority, path] = splitAuthority(open(input, "nntp").body);
    const [credentials, hostport] = splitCredentials(authority);
    const server = { ...credentials, ...readServer(hostport, NNTP_PORT) };
    const [group, article] = (path ?? authority.missing("group")).cut("/");
    const articleNumber = article === undefined ? null : Number(article.matching("articleNumber", ARTICLE_NUMBER));
    return { scheme: "nntp", ...server, group: group.matching("group", GROUP), articleNumber };
  },
};

export const nntpDefinition = /* @__PURE__ */ definitionOf(nntpReader, {
  equivalence: () => nntpEquivalence,
  format(fields) {
    const { group, articleNumber } = fields;
    const article = articleNumber == null ? "" : `/${shaped("articleNumber", articleNumber, ARTICLE_NUMBER)}`;
    return `nntp://${writeLogin(fields, NNTP_PORT)}/${escapeValue(shaped("group", group, GROUP), "@*")}${article}`;
  },
});

/**
 * nntp URLs: a group, or a numbered article, on one server.
 *
 * @example
 * nntp.format({ host: "news.example.com", group: "comp.lang.c++" }); // => "nntp://news.example.com/comp.lang.c++"
 */
export const nntp: Scheme<NntpFields, Draft<NntpFields, "host" | "group">> = /* @__PURE__ */ schemeBy(nntpDefinition);

export const nntpEquivalence: Equivalence = {
  defaultPort: NNTP_PORT,
  skips: ["remove-dot-segments"],
  // §3: a group alone equals its news URL, unless its name would read there as a pattern or a Message-ID.
  normalize(href) {
    const { group, articleNumber } = nntpReader.parse(href);
    return articleNumber === null && !/[@*?]/.test(group) ? href.replace("nntp", "news") : href;
  },
};
