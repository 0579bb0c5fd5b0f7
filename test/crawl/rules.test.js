import fc from "fast-check";
import { equivalent, explain, isValid, normalize, standards, tryNormalize } from "urikit";
import { crawl, dedupe, dropParams, keepParams, loose, onHosts } from "urikit/crawl";
import { describe, expect, it } from "vitest";
import { anyText, forAll } from "../support/arbitraries.js";

const SITE = "https://example.com";
const HEX = "0123456789abcdef".repeat(2);
const COOKIELESS = `/(S(${HEX.slice(0, 24)}))`;

describe.each(Object.entries({ crawl, loose }))("%s avoids the mistakes of other tools", (_, rules) => {
  it.each([
    ["escapes are bytes", `${SITE}/?q=%CC%E8%F0`],
    ["an escaped percent sign stays", `${SITE}/%2541`],
    ["a path stays a path", "a:/.//b"],
    ["equal names keep their order", `${SITE}/?a=2&a=1`],
    ["www stays above a public suffix", "https://www.co.jp/"],
    ["www2 is another host", "https://www2.example.com/"],
    ["an embedded URL keeps its slashes", `${SITE}/web/2020/http://example.com/a`],
    ["names that select content stay", `${SITE}/?keyword=x&ref=main&source=x`],
    ["case stays", `${SITE}/watch?v=AbC`],
    ["parameters keep their spelling", `${SITE}/?flag&a=%20`, `${SITE}/?a=%20&flag`],
    ["ß is not ss", "https://faß.example/", "https://xn--fa-hia.example/"],
  ])("%s", (_, input, expected = input) => expect(normalize(input, { rules })).toBe(expected));

  it("keeps two words in windows-1251 apart", () => {
    expect(equivalent(`${SITE}/?q=%CC%E8%F0`, `${SITE}/?q=%C4%EE%EC`, { rules })).toBe(false);
  });

  it("never forms a new escape by decoding", () => {
    const once = normalize(`${SITE}/%%34%31`, { rules });
    expect([`${SITE}/%41`, `${SITE}/A`]).not.toContain(once);
    expect(normalize(once, { rules })).toBe(once);
  });

  it("makes no URL of N/A", () => expect(tryNormalize("N/A", { rules })).toBeNull());

  it("gives a signed URL back as written", () => {
    const signed = `${SITE}/f?X-Amz-Signature=aB%2f&X-Amz-Date=1&utm_source=x`;
    expect([...dedupe([signed, signed], { rules })]).toEqual([signed]);
  });
});

describe("the frozen results of the lists", () => {
  it.each([
    ["/a#top", "/a"],
    ["/a#!b", "/a#!b"],
    ["/a#/b", "/a#/b"],
    ["/a?", "/a"],
    ["./a", "/a"],
    ["/?UTM_Source=x&id=1&fbclid", "/?id=1"],
    ["/?%75tm_source=x", "/"],
    ["/?gclid2=1&my_gclid=1&q=utm_source", "/?gclid2=1&my_gclid=1&q=utm_source"],
    ["/a;jsessionid=1F;v=2/b?PHPSESSID=1", "/a;v=2/b"],
    [`${COOKIELESS}/a.aspx?sid=${HEX}`, "/a.aspx"],
    ["/?sessionid=12&sid=7", "/?sessionid=12&sid=7"],
    ["/?CFID=1&CFTOKEN=2&p=3", "/?p=3"],
    ["/?cfid=1", "/?cfid=1"],
    ["/?b=1&a-b=2&a=3&B=4", "/?B=4&a=3&a-b=2&b=1"],
    ["//a/index.html", "//a/index.html"],
  ])("crawl: %s", (tail, expected) => expect(normalize(SITE + tail, { rules: crawl })).toBe(SITE + expected));

  it.each([
    ["http://u:p@www.example.com:443//a//Default.ASPX", `${SITE}/a`],
    ["http://www.www.example.com./", `${SITE}/`],
    ["https://www.github.io/", "https://www.github.io/"],
    [`${SITE}/index.html/a/index.json`, `${SITE}/index.html/a/index.json`],
    ["ftp://u@www.example.com./a//?utm_x#y", "ftp://u@www.example.com./a//?utm_x#y"],
  ])("loose: %s", (input, expected) => expect(normalize(input, { rules: loose })).toBe(expected));
});

describe("rules of one's own", () => {
  const confined = onHosts(["*.Example.com", "bücher.example"], [keepParams(["v"])]);
  it.each([
    [[dropParams(["ref_*", "a b"])], `${SITE}/?ref_x=1&Ref_x=%e9&a+b=2&ref=3`, `${SITE}/?Ref_x=%E9&ref=3`],
    [[dropParams(["a*b*a"])], `${SITE}/?aba&ab&a&a.b.a`, `${SITE}/?ab&a`],
    [[keepParams(["v"])], `${SITE}/?t=1`, `${SITE}/`],
    [confined, "https://m.example.com./?t=1&v=2", "https://m.example.com./?v=2"],
    [confined, "https://xn--bcher-kva.example/?t=1", "https://xn--bcher-kva.example/"],
    [confined, `${SITE}/?t=1`, `${SITE}/?t=1`],
    [confined, "https://notexample.com/?t=1", "https://notexample.com/?t=1"],
  ])("case %#", (rules, input, expected) => expect(normalize(input, { rules })).toBe(expected));

  it("refuses a URL in place of a host", () => expect(() => onHosts([SITE], crawl)).toThrow(/not a host/));
});

const PIECES =
  `/ // /index.html /default.aspx /. /.. /a: /%3a /a /%69ndex.php ;jsessionid=1 ${COOKIELESS} ? & a=1 b utm_a
  cfid=1 cftoken sid=${HEX} # #! % %34`.split(/\s+/);
const ORIGINS = [
  "http://example.com",
  "HTTP://u@www.www.example.com.:443",
  "https://www.co.jp..",
  "http://www.a b.com.",
];
const messyUrl = fc
  .tuple(fc.constantFrom(...ORIGINS), fc.array(fc.constantFrom(...PIECES), { maxLength: 10 }))
  .map(([origin, pieces]) => `${origin}/${pieces.join("")}`);
const input = fc.oneof(messyUrl, anyText);
const options = fc.record({
  rules: fc.constantFrom(crawl, loose),
  standard: fc.option(fc.constantFrom(...standards.map(({ id }) => id)), { nil: undefined, freq: 3 }),
  level: fc.constantFrom(undefined, "syntax"),
});

describe("laws", () => {
  it("both lists are idempotent", () => {
    forAll(input, options, (text, settings) => {
      const once = tryNormalize(text, settings);
      if (once !== null) expect(tryNormalize(once, settings)).toBe(once);
    });
  });

  it("crawl's shortcut agrees with its rules", () => {
    forAll(input, (text) => {
      expect(tryNormalize(text, { rules: crawl })).toBe(tryNormalize(text, { rules: [...crawl] }));
    });
  });

  it("both lists come to rest on long repeats", () => {
    const units = PIECES.flatMap((first) => PIECES.map((second) => first + second));
    for (const rules of [crawl, loose]) {
      for (const text of [
        `http://${"www.".repeat(60)}example.com/`,
        ...units.map((unit) => `${SITE}/${unit.repeat(60)}`),
      ]) {
        const once = normalize(text, { rules });
        expect(normalize(once, { rules })).toBe(once);
      }
    }
  });

  it("explain leads from the input to normalize's result, each step from the one before", () => {
    forAll(input, options, (text, settings) => {
      const result = tryNormalize(text, settings);
      if (result === null) return;
      const explanation = explain(text, settings);
      const forms = [text, ...explanation.steps.map(({ after }) => after)];
      expect([explanation.result, forms.at(-1)]).toEqual([result, result]);
      expect(explanation.steps.map(({ before }) => before)).toEqual(forms.slice(0, -1));
    });
  });

  it("dedupe keeps the first of each group of equivalent inputs", () => {
    forAll(fc.array(messyUrl, { maxLength: 5 }), (urls) => {
      const inputs = [...urls, ...urls].filter((url) => isValid(url));
      const firsts = inputs.filter((a, index) => inputs.findIndex((b) => equivalent(a, b, { rules: loose })) === index);
      expect([...dedupe(inputs, { rules: loose })]).toEqual(firsts);
    });
  });
});

describe("dedupe", () => {
  const inputs = [`${SITE}/é`, "N/A", `${SITE}/%c3%a9`, "N/A"];

  it("keeps invalid inputs unless told to drop them", () => {
    expect([...dedupe(inputs)]).toEqual([`${SITE}/é`, "N/A", "N/A"]);
    expect([...dedupe(inputs, { invalid: "drop" })]).toEqual([`${SITE}/é`]);
  });

  it("streams an async iterable", async () => {
    async function* endless() {
      for (let index = 0; ; index++) yield `${SITE}/${index >> 1}`;
    }
    const kept = dedupe(endless());
    expect([(await kept.next()).value, (await kept.next()).value]).toEqual([`${SITE}/0`, `${SITE}/1`]);
  });

  it("refuses one string", () => expect(() => dedupe(SITE)).toThrow(TypeError));
});

describe("crawl drops nothing that may select the page", () => {
  const DEFENDED = "https://urldefense.com/v3/__https://example.com";

  it.each(
    [
      [`${SITE}/?PHPSESSID=${HEX};topic=12.0`],
      [`${SITE}/?a=1&jsessionid=1;all`],
      [`${SITE}/?utm_source=x;id=2&fbclid=y`, `${SITE}/?utm_source=x;id=2`],
      [`${SITE}/?cfid=1;id=2&cftoken=3`, `${SITE}/?cfid=1;id=2`],
      [`${SITE}/?utm_source=x;utm_medium=y;&a=1`, `${SITE}/?a=1`],
      [`${SITE}/index.php/email/emailWebview?mkt_tok=a&utm_source=x`, `${SITE}/index.php/email/emailWebview?mkt_tok=a`],
      [`${SITE}/UnsubscribePage.html?mkt_tok=a`],
      [`${SITE}/p?mkt_tok=a&mkt_unsubscribe=1`],
      [`${SITE}/offer?mkt_tok=a`, `${SITE}/offer`],
      [`${DEFENDED}/?id=4&utm_source=x__;!!Ab!c$`],
      [`${DEFENDED}/?z=1&utm_source=x&a=2__;!!Ab!c$`],
      [`${DEFENDED}/a;jsessionid=1F__;!!Ab!c$`],
      [`${DEFENDED}/a#b__;!!Ab!c$`],
      [`${SITE}/v3/__a?utm_source=x`, `${SITE}/v3/__a`],
    ].map(([url, expected = url]) => [url, expected]),
  )("%s", (url, expected) => expect(normalize(url, { rules: crawl })).toBe(expected));
});

it.each([
  [dropParams(["sid"]), "?sid=1;topic=2", "?topic=2"],
  [dropParams(["sid"]), "?a=1&sid=1;2", "?a=1"],
  [dropParams(["C", "O"]), "?C=N;O=D", ""],
  [keepParams(["topic"]), "?sid=1;b=1;topic=2&c=3", "?topic=2"],
])("a parameter after a semicolon is judged by its own name, case %#", (rule, query, expected) => {
  expect(normalize(`${SITE}/${query}`, { rules: [rule] })).toBe(`${SITE}/${expected}`);
});

it.each([
  [() => dropParams("ref"), 'the names of dropParams must be an array, such as ["ref"]'],
  [() => keepParams("id"), 'the names of keepParams must be an array, such as ["id"]'],
  [() => onHosts("example.com", crawl), 'the hosts of onHosts must be an array, such as ["example.com"]'],
  [() => onHosts(["example.com"], crawl[0]), "the rules of onHosts must be an array, such as [dropWww]"],
])("a lone value in the place of a list is refused by name: %s", (call, message) => {
  expect(call).toThrow(new TypeError(message));
});

it("refuses a preset by name, which would apply no rule", () => {
  expect(() => normalize(`${SITE}/#a`, { preset: "crawl" })).toThrow("there is no option preset; give rules");
  expect(() => normalize(`${SITE}/#a`, { preset: "crawl", rules: [] })).toThrow("there is no option preset");
});

it.each([undefined, null, `${SITE}/b`, new URL(`${SITE}/b`)])("names a rule that returns %s", (result) => {
  const rules = [{ name: "mine", apply: () => result }];
  for (const input of [`${SITE}/a`, `${SITE}/é`])
    expect(() => normalize(input, { rules })).toThrow(new TypeError('the rule "mine" must return a Uri'));
});

it("tells a rule that sets a property of URL which components there are", () => {
  const rules = [{ name: "mine", apply: (uri) => uri.with({ pathname: "/b" }) }];
  expect(() => normalize(SITE, { rules })).toThrow("pathname is not one of scheme, userinfo, host, port, path, query");
});
