// Small rule files of our own in each format, and URLs that they and `clean` act on. Tests and the fuzzer share them.
import { readFileSync } from "node:fs";

export const OWN_RULES = JSON.parse(readFileSync(new URL("../fixtures/rules-1.json", import.meta.url), "utf8"));

export const CLEARURLS = {
  providers: {
    shop: {
      urlPattern: "^https?:\\/\\/(?:[a-z0-9-]+\\.)*?shop\\.example",
      completeProvider: false,
      rules: ["trk_[a-z]+", "via"],
      referralMarketing: ["partner"],
      rawRules: ["\\/src=[a-z]*"],
      exceptions: ["^https?:\\/\\/shop\\.example\\/login"],
      redirections: ["^https?:\\/\\/shop\\.example\\/out\\?to=([^&]+)"],
    },
    either: { urlPattern: "^https?:\\/\\/one\\.example|^https?:\\/\\/two\\.example", rules: ["x"] },
    everywhere: { urlPattern: ".*", rules: ["campaign"] },
    adverts: { urlPattern: "^https?:\\/\\/ads\\.example", completeProvider: true },
  },
};

const bounce = (include, action, param, more) => ({ include: [include], exclude: [], action, param, ...more });

export const BRAVE = [
  { include: ["*://*.shop.example/*"], exclude: ["https://shop.example/login?*"], params: ["via", "ids%5B%5D"] },
  bounce("*://go.example/out?*", "redirect", "to", { exclude: ["*://go.example/out?keep*"] }),
  bounce("*://go.example/bare?*", "redirect", "to", { prepend_scheme: "https" }),
  bounce("*://go.example/b64?*", "base64,redirect", "to"),
  bounce("*://go.example/p/*", "regex-path", "^/p/([^/]+)/x(/.*)$", {
    prepend_scheme: "http",
    pref: "brave.de_amp.enabled",
  }),
  bounce("*://go.example/v/*", "regex-path-template", "^/v/(\\w+)$", {
    redirect_url_template: "https://example.com/watch?v=$1",
  }),
  bounce("*://go.example/new?*", "teleport", "to"),
  bounce("*://go.example/set?*", "redirect", "to", { pref: "brave.other" }),
];

export const RULED = [
  "http://www.example.com/shop//a/index.html?from=b&ref_c=d",
  "https://a.example.org/en/Docs/A.html?page=1&v=2",
  "https://cdn1.example.net/old/story_1/print",
  "https://shop.example/a/src=b?trk_a=1&amp;via=2#partner=3",
  "https://shop.example/out?to=https%3A%2F%2Fexample.com%2F",
  "https://go.example/b64?to=aHR0cHM6Ly9leGFtcGxlLmNvbS8",
  "https://go.example/p/example.com/x/a",
];

export const WRAPPED = [
  "https://www.google.com/url?q=https%3A%2F%2Fexample.com%2Fa%3Fb%3D1&amp;sa=D#c",
  "https://www.google.de/amp/s/example.com/a%3Famp",
  "https://www.bing.com/ck/a?u=a1aHR0cHM6Ly9leGFtcGxlLmNvbS8",
  "https://r.search.yahoo.com/RV=2/RU=https%3a%2f%2fexample.com%2f/RK=2",
  "https://urldefense.com/v3/__https://example.com/a*b**Ac__;K8Op!!x$",
  "https://urldefense.proofpoint.com/v2/url?u=https-3A__example.com_a&d=x",
  "https://example-com.cdn.ampproject.org/c/s/example.com/a?amp_js_v=1&b",
  "https://web.archive.org/web/2020id_/https://href.li/?http://example.com/a?b",
  "https://example.com/%28a%29?b=c%20d&&#38;e=%2C&amp;amp;f&",
];
