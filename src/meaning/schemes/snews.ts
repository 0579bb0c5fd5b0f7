import { schemeBy } from "./definition.js";
import { type NewsFields, newsDefinitionOf, newsEquivalence } from "./news.js";
import type { Equivalence, Scheme } from "./scheme.js";
import type { Draft } from "./write.js";

/**
 * RFC 5538 §8.1: the fields of a news URL, for NNTP over TLS.
 *
 * @example
 * snews.parse("snews://news.example.com/example.group").port; // => 563
 */
export interface SnewsFields extends Omit<NewsFields, "scheme"> {
  scheme: "snews";
}

const PORT = 563;

export const snewsEquivalence: Equivalence = /* @__PURE__ */ (() => ({ ...newsEquivalence, defaultPort: PORT }))();

/**
 * snews URLs (historic). `parseScheme` gives their generic components instead.
 *
 * @example
 * snews.format({ host: "news.example.com", port: 563, groupPattern: "a.*" }); // => "snews://news.example.com/a.*"
 */
export const snews: Scheme<SnewsFields, Draft<SnewsFields>> = /* @__PURE__ */ schemeBy(
  /* @__PURE__ */ newsDefinitionOf("snews", PORT, () => snewsEquivalence),
);
