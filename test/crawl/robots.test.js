import fc from "fast-check";
import robotsParser from "robots-parser";
import { parseRobots } from "urikit/crawl";
import { filter } from "urikit/lists";
import { describe, expect, it } from "vitest";
import { literallyAllows, robotsText } from "../support/literal-robots.js";
import { errorOf, missesOf } from "../support/outcomes.js";
import { describeShared, readJson } from "../support/shared.js";

const SITE = "https://example.com";
const LIMIT = 500 * 1024;
const forbids = (pattern, path) => !parseRobots(robotsText([[false, pattern]])).allows(SITE + path);

describeShared("Google's tests of robots.txt", () => {
  const cases = readJson("conformance/robots/cases.json").flatMap(({ robots, cases }) =>
    cases.map((record) => ({ robots, ...record })),
  );

  it.each([
    ["parseRobots", ({ robots, url, agent }) => parseRobots(robots).allows(url, agent)],
    ["parseRobots, on bytes", ({ robots, url, agent }) => parseRobots(Buffer.from(robots)).allows(url, agent)],
  ])("%s passes all 118", (_, allows) => {
    expect(cases).toHaveLength(118);
    expect(missesOf(cases, allows, ({ allowed }) => allowed)).toEqual([]);
  });

  it("filter agrees, but refuses the one file that has no line of a robots.txt", () => {
    const keeps = ({ robots, url, agent }) => [...filter([url], { robots, agent })].length === 1;
    const isForeign = ({ robots }) => robots.startsWith("foo:");
    const others = cases.filter((record) => !isForeign(record));
    expect(others).toHaveLength(117);
    expect(missesOf(others, keeps, ({ allowed }) => allowed)).toEqual([]);
    expect(() => keeps(cases.find(isForeign))).toThrow("this is not a robots.txt");
  });
});

describe("a pattern", () => {
  it.each([
    // RFC 9309 §2.2.2
    ["/foo/bar?baz=quz", "/foo/bar?baz=quz"],
    ["/foo/bar?baz=https://foo.bar", "/foo/bar?baz=https%3A%2F%2Ffoo.bar"],
    ["/foo/bar?baz=https%3A%2F%2Ffoo.bar", "/foo/bar?baz=https://foo.bar"],
    ["/foo/bar/ツ", "/foo/bar/%e3%83%84"],
    ["/foo/bar/%E3%83%84", "/foo/bar/ツ"],
    ["/foo/bar/baz", "/foo/bar/%62%61%7A"],
    ["/foo/bar/%62%61%7A", "/foo/bar/baz"],
    // §2.2.3 and §5.1
    ["/path/file-with-a-%2A.html", "/path/file-with-a-*.html"],
    ["/path/foo-%24", "/path/foo-$"],
    ["*.gif$", "/a/b.gif"],
    ["/a$b", "/a%24b"],
    ["/a$", "/a#b"],
    ["/*?", "/a?"],
    ["/*?filter[", "/a?filter%5Bsize%5D=1"],
    ["/*?q='", "/a?q='"],
    ["/a|b", "/a%7cb"],
    ["/my files/", "/my%20files/a"],
    ["/à", "/à"],
    ["/*%", "/a%20b"],
    ["/100%25", "/100%"],
    ["/a/b", "/x/../a/b"],
    [`/*${"ab".repeat(40)}c*d$`, `/${"ab".repeat(99)}cd`],
  ])("%s matches %s", (pattern, path) => {
    expect(forbids(pattern, path)).toBe(true);
    expect([...filter([SITE + path], { robots: robotsText([[false, pattern]]) })]).toEqual([]);
  });

  it.each([
    ["/a/b", "/a%2Fb"],
    ["/*?", "/a%3Fb"],
    ["/*/cart", "/login?next=%2Fcart"],
    ["/a-%2A", "/a-b"],
    ["/a%24", "/a"],
    ["/a$", "/a?"],
    ["/ab*b$", "/ab"],
    ["/*%", "/a$'*"],
    ["/", "/robots.txt"],
    ["private", "/private"],
    [`${SITE}/a`, "/a"],
  ])("%s does not match %s", (pattern, path) => {
    expect(forbids(pattern, path)).toBe(false);
  });

  it("is as long as any other spelling of it", () => {
    expect(parseRobots("User-agent: *\nDisallow: /%61\nAllow: /a").allows("/a")).toBe(true);
  });

  it("that would make a regex or indexOf take hours is answered", () => {
    const path = `/${"a".repeat(4_000_000)}`;
    expect(forbids(`/${"*a".repeat(100_000)}b`, path)).toBe(false);
    expect(forbids(`/*${"a".repeat(200_000)}b${"a".repeat(200_000)}`, path)).toBe(false);
  });
});

describe("a group", () => {
  it.each([
    ["GoogleBot", "googlebot", true],
    ["Googlebot/2.1", "Googlebot", true],
    ["Googlebot", "Googlebot/2.1", true],
    ["Googlebot*", "Googlebot", true],
    ["Googlebot", "Googlebot-Image", false],
    ["Googlebot-Image", "Googlebot", false],
    ["MJ12bot", "MJ12bot", true],
    ["MJ12bot", "MJ", false],
    ["Sogou web spider", "Sogou web spider", true],
    ["Sogou web spider", "Sogou inst spider", false],
    ["Sogou web spider", "Sogou", true],
    ["*bot", "a", false],
    ["", "a", false],
    ["Googlebot", undefined, false],
  ])("for %j applies to %j: %s", (line, agent, applies) => {
    expect(parseRobots(`User-agent: ${line}\nDisallow: /`).allows(SITE, agent)).toBe(!applies);
  });

  it("is not ended by another record, but by a rule that is empty", () => {
    const allowsA = (between) => parseRobots(`User-agent: a\n${between}\nUser-agent: b\nDisallow: /`).allows(SITE, "a");
    expect(["Crawl-delay: 5", `Sitemap: ${SITE}/s.xml`, "", "Disallow:"].map(allowsA)).toEqual([
      false,
      false,
      false,
      true,
    ]);
  });

  it("without rules allows everything", () => {
    expect(parseRobots("User-agent: *\nDisallow: /\nUser-agent: a").allows(SITE, "a")).toBe(true);
  });

  it("is not chosen by a whole User-Agent header", () => {
    expect(() => parseRobots("").allows(SITE, "Mozilla/5.0 (compatible; Googlebot/2.1)")).toThrow("product token");
  });
});

describe("a file", () => {
  const text = "User-agent: *\r\nDisallow: /é\r\n";

  it.each([
    ["UTF-8 with a mark", Buffer.from(`\uFEFF${text}`), "/é"],
    ["UTF-16LE", Buffer.from(`\uFEFF${text}`, "utf16le"), "/é"],
    ["UTF-16BE", Buffer.from(`\uFEFF${text}`, "utf16le").swap16(), "/é"],
    ["Latin-1", Buffer.from(`# Café\n${text}`, "latin1"), "/%E9"],
    ["a script's warning", `<br />\n<b>Warning</b>: no session<br />\n${text}`, "/é"],
  ])("is read in %s", (_, content, path) => {
    expect([path, "/e"].map((url) => parseRobots(content).allows(url))).toEqual([false, true]);
  });

  it.each([
    "<!DOCTYPE html>\n<h1>Not found</h1>",
    "\uFEFF\n <html><pre>\nUser-Agent: curl\n</pre>",
    "<?xml ?><Error/>",
  ])("is refused as %j", (page) => expect(errorOf(() => parseRobots(page)).code).toBe("not-robots-txt"));

  it("is read up to 500 KiB, without a line that is cut there", () => {
    const endingAt = (length) => `${"User-agent: *\n#é".padEnd(length - 15, "#")}\nDisallow: /ab\nDisallow: /c`;
    const allowed = (length) => ["/ab", "/a", "/c"].map((path) => parseRobots(endingAt(length)).allows(path));
    expect(allowed(LIMIT)).toEqual([false, true, true]);
    expect(allowed(LIMIT + 1)).toEqual([true, true, true]);
  });

  it("gives its sitemaps, wherever they stand", () => {
    const { sitemaps } = parseRobots(`SITEMAP : ${SITE}/é.xml # ours\nUser-agent: a\nSitemap:\nSitemap:${SITE}/b.xml`);
    expect(sitemaps).toEqual([`${SITE}/é.xml`, `${SITE}/b.xml`]);
  });

  it("judges paths and URL objects, allows other schemes, and throws for what is no URL", () => {
    const { allows } = parseRobots("User-agent: *\nDisallow: //a\nDisallow: *@");
    expect(["//a/b", new URL(`${SITE}//a`), "mailto:a@example.com"].map((url) => allows(url))).toEqual([
      false,
      false,
      true,
    ]);
    errorOf(() => allows("example.com/a"));
    expect(errorOf(() => parseRobots(undefined)).code).toBe("not-a-string");
  });
});

describe("on generated files", () => {
  const textOf = (...units) => fc.string({ unit: fc.constantFrom(...units), maxLength: 6 });
  const pattern = fc
    .tuple(textOf("a", "b", "/", "*", "?c"), fc.constantFrom("", "", "$"))
    .map((parts) => `/${parts.join("")}`);
  const rules = fc.array(fc.tuple(fc.boolean(), pattern), { minLength: 1, maxLength: 12 });
  // robots-parser loses a "?" that no query follows.
  const path = textOf("a", "b", "/", "?c").map((text) => `/${text}`);
  const agent = fc.constantFrom("*", "one", "Two");

  it("robots-parser gives the same answers", () => {
    const groups = fc.array(fc.tuple(rules, agent), { maxLength: 4 });
    const property = fc.property(groups, path, agent, (groups, path, agent) => {
      const text = groups.map((group) => robotsText(...group)).join("\n");
      const theirs = robotsParser(`${SITE}/robots.txt`, text).isAllowed(SITE + path, agent);
      expect(parseRobots(text).allows(SITE + path, agent)).toBe(theirs);
    });
    fc.assert(property, { numRuns: 2000, seed: 9309 });
  });

  it("so does the standard's text, with pieces long enough for the linear search", () => {
    const stretched = (text) => text.replaceAll("a", "a".repeat(17)).replaceAll("b", `${"a".repeat(16)}b`);
    const property = fc.property(rules, path, (short, path) => {
      const rules = short.map(([allows, pattern]) => [allows, stretched(pattern)]);
      expect(parseRobots(robotsText(rules)).allows(stretched(path))).toBe(literallyAllows(rules, stretched(path)));
    });
    fc.assert(property, { numRuns: 2000, seed: 9309 });
  });
});
