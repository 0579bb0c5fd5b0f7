import fc from "fast-check";
import { normalize, tryNormalize } from "urikit";
import { clean, crawl, dropParams, dropTrailingSlash, dropWww, forceHttps, loose, onHosts } from "urikit/crawl";
import { loadRules } from "urikit/lists";
import { describe, expect, it } from "vitest";
import { Plan } from "../../dist/meaning/normalize/plan.js";
import { whatwg } from "../../dist/syntax/whatwg/standard.js";
import { keysAgree } from "../node/kernel.js";
import { forAll, mutated, SETTINGS, webUrl } from "../support/arbitraries.js";
import { BRAVE, CLEARURLS, OWN_RULES, RULED, WRAPPED } from "./samples.js";

const oneOf = (words) => fc.constantFrom(...words.split(" "), "");
const hosts =
  "example.com example.com. www.example.com a.example.org cdn1.example.net all.example shop.example go.example href.li";
const built = fc
  .tuple(
    fc.constantFrom("http://", "https://"),
    fc.constantFrom(...hosts.split(" ")),
    fc.array(oneOf("shop old Docs story_1 print a.html index.php amp src=a v %28 ;jsessionid=1"), {
      minLength: 1,
      maxLength: 3,
    }),
    fc.oneof(
      fc.constant(""),
      oneOf("? ?from=a ?page=1 ?via=1&a ?a&amp;b ?a& ?a=%20 ?b&utm_id=1&a ?cfid&cftoken ?http://example.com/ #via=1"),
    ),
  )
  .map(([scheme, host, segments, tail]) => `${scheme}${host}/${segments.join("/")}${tail}`);
const urls = fc.oneof(built, built, mutated(built), webUrl, mutated(fc.constantFrom(...RULED, ...WRAPPED)));

const dropAmp = {
  name: "drop-amp",
  apply: (uri) => (uri.path.endsWith("/amp") ? uri.with({ path: uri.path.slice(0, -3) }) : uri),
};

/** No shortcut takes a scheme in capitals, and rules that the package knows nothing of are applied one by one. */
function generally(url, rules, standard) {
  const plain = rules.map(({ name, apply }) => ({ name, apply }));
  return tryNormalize(url.replace(/^http(?=s?:)/, "HTTP"), { standard, rules: plain });
}

describe("the plan's shortcut equals the general path", () => {
  it.each(
    Object.entries({
      crawl,
      clean,
      loose,
      "clean and loose, backwards": [...clean, ...loose].reverse(),
      "crawl and a program's rule": [...crawl, dropAmp],
      "crawl and a rule without a trigger": [...crawl, dropTrailingSlash],
      "our rule file": loadRules(OWN_RULES),
      "crawl and our rule file": [...crawl, ...loadRules(OWN_RULES)],
      "the other projects' files": [...loadRules(CLEARURLS), ...loadRules(BRAVE)],
      "many rules for single hosts": [
        ...onHosts(["www.example.com"], [dropWww, dropAmp]),
        ...onHosts(["example.com", "*.example.org"], [forceHttps, dropParams(["from"])]),
        ...onHosts(["cdn*", "*.example"], [dropTrailingSlash, dropAmp]),
      ],
    }),
  )("under %s", (_, rules) => {
    forAll(urls, fc.constantFrom(undefined, "rfc3986"), (url, standard) => {
      expect(tryNormalize(url, { standard, rules })).toBe(generally(url, rules, standard));
    });
  });

  it("in the kernel", async () => {
    const { taken } = await keysAgree(`${fc.sample(urls, SETTINGS).join("\n")}\n`);
    expect(taken).toBeGreaterThan(1000);
  });
});

it.each([
  [crawl, "https://example.com/a;jsessionid=1?b=1&utm_source=x&a=2#top", "https://example.com/a?a=2&b=1"],
  [crawl, "https://example.com/?mkt_tok=1&phpsessid=unsubscribe", "https://example.com/"],
  [loose, "http://www.example.com/a//index.html/", "https://example.com/a"],
  [clean, "https://href.li/?https://example.com/%28?gclid=1", "https://example.com/("],
  [[...crawl, dropAmp], "https://example.com/a/amp;jsessionid=1", "https://example.com/a/"],
  [crawl, "https://urldefense.com/v3/__https://example.com/?b&a__;!!x", null],
  [crawl, "https://doi.org./10.1000/A", null],
])("the shortcut answers or declines: case %#", (rules, url, expected) => {
  expect(Plan.of(rules).shortcut.normalFormOf(url, whatwg)).toBe(expected);
});

it("a list of rules may be changed between calls", () => {
  const [url, rules] = ["https://example.com/a/", [...crawl]];
  expect(normalize(url, { rules })).toBe(url);
  rules.push(dropTrailingSlash);
  expect(normalize(url, { rules })).toBe("https://example.com/a");
});
