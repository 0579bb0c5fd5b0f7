import { check, explain, isValid, normalize } from "urikit";
import { clean, crawl, decodeEntities, dropEmptyParams, unifyEscapes, unwrap } from "urikit/crawl";
import { describe, expect, it } from "vitest";

const SITE = "https://example.com";
const TARGET = `${SITE}/a?b=1&c=d%20e`;
const ESCAPED = encodeURIComponent(TARGET);
const base64 = (text) => Buffer.from(text).toString("base64url");
const opened = (url, options) => normalize(url, { rules: [unwrap], ...options });
const defended = (url, characters) => `https://urldefense.com/v3/__${url}__;${base64(characters)}!!org!sum$`;

describe("unwrap opens", () => {
  it.each([
    `https://www.google.com/url?sa=D&q=${ESCAPED}`,
    `https://www.google.co.uk/url?q=https://example.org/&url=${ESCAPED}`,
    `https://www.google.com./url?sa=D&amp;q=${ESCAPED}`,
    `https://www.google.com/amp/s/example.com/a%3fb=1&c=d%2520e?usqp=x`,
    `https://www.bing.com/ck/a?!&&p=1&u=a1${base64(TARGET)}&ntb=1`,
    `https://duckduckgo.com/l/?uddg=${ESCAPED}&rut=1`,
    `https://r.search.yahoo.com/_ylt=A/RV=2/RU=${ESCAPED}/RK=2/RS=x-`,
    `https://l.facebook.com/l.php?u=${ESCAPED}&h=x`,
    `https://l.instagram.com/?u=${ESCAPED}`,
    `https://www.youtube.com/redirect?event=x&q=${ESCAPED}`,
    `https://www.linkedin.com/safety/go?url=${ESCAPED}`,
    `https://out.reddit.com/t3_1?url=${ESCAPED}`,
    `https://t.umblr.com/redirect?z=${ESCAPED}`,
    `https://vk.com/away.php?to=${ESCAPED}`,
    `https://steamcommunity.com/linkfilter/?u=${ESCAPED}`,
    `https://href.li/?${TARGET}`,
    `https://eur01.safelinks.protection.outlook.com/?url=${ESCAPED}&data=05&reserved=0`,
    `https://linkprotect.cudasvc.com/url?a=${ESCAPED}&c=E`,
    `https://urldefense.proofpoint.com/v1/url?u=${ESCAPED}&k=x`,
    "https://urldefense.proofpoint.com/v2/url?u=https-3A__example.com_a-3Fb-3D1-26c-3Dd-2520e&d=x",
    defended(`${SITE}/a?b=1&c=d*20e`, "%"),
    "https://example-com.cdn.ampproject.org/v/s/example.com/a?b=1&amp_js_v=0.1&c=d%20e",
    `https://web.archive.org/web/20200101000000/${TARGET}`,
    "https://web.archive.org/web/2020id_/https:/example.com/a?b=1&c=d%20e",
    `https://web.archive.org/web/${TARGET}`,
    `https://wayback.archive-it.org/1234/2020/${TARGET}`,
  ])("%s", (url) => {
    expect(opened(url)).toBe(TARGET);
    expect(opened(url, { standard: "rfc3986" })).toBe(TARGET);
  });

  it.each([
    ["an AMP page of http", "https://a.cdn.ampproject.org/c/example.com/a", "http://example.com/a"],
    ["a capture without a scheme", "https://web.archive.org/web/2020/example.com/a", "http://example.com/a"],
    ["with the wrapper's fragment", `https://href.li/?${SITE}/#a`, `${SITE}/#a`],
    ["Proofpoint's runs", defended(`${SITE}/**Ba*`, "+++#"), `${SITE}/+++a#`],
    ["Proofpoint's single character of two bytes", defended(`${SITE}/*`, "é"), `${SITE}/%C3%A9`],
    [
      "a run that is split in a character",
      defended(`${SITE}/**_**B`, "é".repeat(34)),
      `${SITE}/${"%C3%A9".repeat(34)}`,
    ],
    ["Proofpoint's link with a lost slash", defended("https:/example.com/", ""), `${SITE}/`],
    ["Proofpoint's link in another", defended(defended(`${SITE}/*`, "+"), "*"), `${SITE}/+`],
  ])("%s", (_, url, expected) => expect(opened(url)).toBe(expected));

  it("eight wrappers, and leaves nine as they are", () => {
    const nested = (depth) =>
      depth === 0 ? TARGET : `https://vk.com/away?to=${encodeURIComponent(nested(depth - 1))}`;
    expect([opened(nested(8)), opened(nested(9))]).toEqual([TARGET, nested(9)]);
  });
});

describe("unwrap leaves", () => {
  it.each([
    ["a site's own redirect", `${SITE}/login?next=${ESCAPED}`],
    ["a host that only starts like a wrapper's", `https://www.google.com.example.org/url?q=${ESCAPED}`],
    ["a host that only ends like one", `https://notfacebook.com/l.php?u=${ESCAPED}`],
    ["a search for a URL", `https://www.google.com/search?q=${ESCAPED}`],
    ["a script as the target", "https://www.google.com/url?q=javascript:alert(1)"],
    ["another scheme as the target", "https://www.google.com/url?q=ftp://example.com/"],
    ["a relative target", "https://www.google.com/url?q=/search"],
    ["an invalid target", "https://www.google.com/url?q=https://a%20b/"],
    ["a target with a line break", "https://www.google.com/url?q=https://exam%0Aple.com/"],
    ["a wrapper of another scheme", `ftp://www.google.com/url?q=${ESCAPED}`],
    ["a list of captures", `https://web.archive.org/web/2020*/${SITE}/`],
    ["a list of captured URLs", `https://web.archive.org/web/2020/${SITE}/*`],
    ["the archive's own page", "https://web.archive.org/web/sitemap.xml"],
    ["Proofpoint's link that lacks a character", defended(`${SITE}/*a*`, "+")],
    ["Proofpoint's link that is cut off", `https://urldefense.com/v3/__${SITE}/a`],
  ])("%s", (_, url) => expect(opened(url)).toBe(url));
});

describe.each([
  [
    decodeEntities,
    ["decodes &amp;", "/?a=1&amp;b=2", "/?a=1&b=2"],
    ["decodes it however often it was escaped", `/?a=1&${"amp;".repeat(99)}b=2`, "/?a=1&b=2"],
    ["decodes it with an escaped semicolon", "/?a=1&amp%3Bb=2", "/?a=1&b=2"],
    ["takes a numeric one back from the fragment", "/?a=1&#038;b=2&#x26;c=3#d", "/?a=1&b=2&c=3#d"],
    ["leaves a real fragment", "/?a=1&#top"],
    ["leaves a parameter called amp", "/?a&amp=1&amp"],
    ["leaves a value", "/?a=b%26amp%3Bc&d=lamp;e"],
    ["leaves the path", "/a&amp;b"],
  ],
  [
    dropEmptyParams,
    ["drops a last &", "/?a=1&", "/?a=1"],
    ["drops a first and a double one", "/?&a=1&&b=2", "/?a=1&b=2"],
    ["drops a query of nothing else", "/?&&", "/"],
    ["leaves a name without a value", "/?a=&b"],
  ],
  [
    unifyEscapes,
    ["writes a space in the query as +", "/?a=b%20c", "/?a=b+c"],
    ["decodes brackets", "/%28b%29?a=%28b%29", "/(b)?a=(b)"],
    ["keeps + and a space apart in the path", "/a+b%20c%2B"],
    ["leaves delimiters", "/a%2Fb%3Bc%3F?d=%26%3D%2B%23"],
    ["leaves an escaped percent sign", "/%2528?a=%2520"],
  ],
])("$name", (rule, ...cases) => {
  it.each(cases)("%s", (_, input, expected = input) => {
    expect(normalize(SITE + input, { rules: [rule] })).toBe(SITE + expected);
  });
});

describe("clean", () => {
  it("decodes entities before crawl sorts and drops", () => {
    const url = `${SITE}/?z=1&amp;utm_source=x&amp;b=2`;
    expect(normalize(url, { rules: clean })).toBe(`${SITE}/?b=2&z=1`);
    expect(normalize(url, { rules: crawl })).toBe(`${SITE}/?amp;b=2&amp;utm_source=x&z=1`);
  });

  it("cleans the target of a wrapper, and says how", () => {
    const url = `https://l.facebook.com/l.php?u=${encodeURIComponent(`${SITE}/?b=1&amp;fbclid=x&amp;`)}`;
    const { result, steps } = explain(url, { rules: clean });
    expect(result).toBe(`${SITE}/?b=1`);
    expect(steps.map(({ rule }) => rule)).toEqual(expect.arrayContaining(["unwrap", "decode-entities"]));
  });
});

describe("entity-in-query", () => {
  const url = `${SITE}/?a=1&amp;b=2`;
  const found = (...args) => check(...args).map(({ code, severity }) => `${severity} ${code}`);

  it("marks the entity, and leaves it to a rule to undo", () => {
    expect(check(url).map(({ code, start, end, fix }) => [code, url.slice(start, end), fix])).toEqual([
      ["entity-in-query", "&amp;", undefined],
    ]);
  });

  it.each([`${SITE}/a&amp;b`, `${SITE}/#?a&amp;b`, "data:text/html,?a&amp;b"])("is not given for %s", (other) => {
    expect(found(other)).toEqual([]);
  });

  it.each(["whatwg", "rfc3986"])("stays a warning under strict, in %s", (standard) => {
    const options = { standard, strict: true };
    expect([isValid(url, options), found(url, options)]).toEqual([true, ["warning entity-in-query"]]);
  });

  it("stays one beside another that strict refuses", () => {
    expect(found(`${url} c`, { strict: true })).toEqual(["error invalid-URL-unit", "warning entity-in-query"]);
  });
});
