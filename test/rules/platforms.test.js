import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { normalize } from "urikit";
import {
  clean,
  crawl,
  dropShareParams,
  dropTrackingParams,
  dropTrailingSlash,
  dropWww,
  loose,
  onHosts,
  unifyPlatformLinks,
} from "urikit/crawl";
import { stripTracking } from "urikit/web";
import { describe, expect, it, onTestFinished } from "vitest";
import { urikit } from "../cli/support.js";
import { CLEANED, KEPT, SHARED } from "./shared-links.js";

function fileOf(name, text) {
  const folder = mkdtempSync(join(tmpdir(), "urikit-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, name), text);
  return join(folder, name);
}

describe("clean on the platforms", () => {
  it.each(CLEANED)("cleans %s", (link, result) => {
    expect([link, result].map((url) => normalize(url, { rules: clean }))).toEqual([result, result]);
  });

  it.each(KEPT)("leaves %s", (link) => {
    expect([normalize(link, { rules: clean }), stripTracking(link)]).toEqual([link, link]);
  });

  const VIDEO = "https://youtu.be/AAAAAAAAAAA?utm_source=x#a";
  const ownDropWww = { name: "own", apply: (uri) => uri.with({ host: uri.host.replace(/^www\./, "") }) };

  it.each([
    [VIDEO, "https://youtube.com/watch?v=AAAAAAAAAAA", [...clean, dropWww]],
    [VIDEO, "https://youtube.com/watch?v=AAAAAAAAAAA", [...clean, ownDropWww]],
    [VIDEO, "https://youtube.com/watch?v=AAAAAAAAAAA", [...clean, ...onHosts(["*.youtube.com"], [dropWww])]],
    [VIDEO, "https://www.youtube.com/watch?v=AAAAAAAAAAA", [dropWww, ...clean]],
    ["https://instagram.com/Example/?gclid=x", "https://www.instagram.com/example", [...clean, dropTrailingSlash]],
  ])("lets the later rule decide where two undo each other (%#)", (link, result, rules) => {
    expect([link, result].map((url) => normalize(url, { rules }))).toEqual([result, result]);
  });

  it("keeps its merges when the rules of loose follow, in a file too", () => {
    const results = (links) => links.map((link) => normalize(link, { rules: [...clean, ...loose] }));
    const links = CLEANED.map(([link]) => link);
    expect(results(links)).toEqual(results(CLEANED.map(([, result]) => result)));
    const flags = loose.flatMap(({ name }) => ["--rule", name]);
    const { stdout } = urikit(["normalize", "--preset", "clean", ...flags, "-f", fileOf("l.txt", links.join("\n"))]);
    expect(stdout.trimEnd().split("\n")).toEqual(results(links));
  });

  it("is no part of the frozen presets", () => {
    for (const rule of [dropShareParams, unifyPlatformLinks]) expect([...crawl, ...loose]).not.toContain(rule);
  });

  it("gives a file the library's results", () => {
    const { stdout } = urikit(["normalize", "--preset", "clean", "-f", fileOf("l.txt", `${SHARED.join("\n")}\n`)]);
    expect(stdout.trimEnd().split("\n")).toEqual(SHARED.map((link) => normalize(link, { rules: clean })));
  });

  it("opens a key file that clean made without these rules, as no other preset does", () => {
    const names = "decode-entities unwrap drop-empty-params unify-escapes".split(" ");
    const rules = [...names, ...crawl.map(({ name }) => name)].map((name) => ({ name }));
    const identity = JSON.stringify({ standard: "auto", level: "scheme", idna: false, by: "url", rules });
    const stored = `# urikit-keys 1 ${identity}\nhttps://example.com/\n`;
    const keys = fileOf("keys", stored);
    const list = fileOf("l.txt", "https://example.com/\nhttps://twitter.com/a\n");
    expect(urikit(["dedupe", "--preset", "crawl", "--seen", keys, list]).status).toBe(2);
    expect(urikit(["dedupe", "--preset", "clean", "--seen", keys, list]).stdout).toBe("https://twitter.com/a\n");
    expect(readFileSync(keys, "utf8")).toBe(`${stored}https://x.com/a\n`);
  });
});

describe("stripTracking", () => {
  it.each([
    ["HTTPS://Example.com/é?z=1&utm_source=x&a=%7e#install", "HTTPS://Example.com/é?z=1&a=%7e#install"],
    ["HTTPS://u:p@YouTu.be.:443/a/?si=x&&t=9s&#?si=y", "HTTPS://u:p@YouTu.be.:443/a/?&t=9s&#?si=y"],
    ["https://twitter.com/Example/status/1?s=20&fbclid=x", "https://twitter.com/Example/status/1"],
    ["https://www.amazon.com/a/dp/B000000001/ref=x?tag=a&th=1", "https://www.amazon.com/a/dp/B000000001/ref=x?th=1"],
    ["https://youtube.com?si=x", "https://youtube.com"],
    ["//youtu.be/a?si=x", "//youtu.be/a"],
    ["/a?si=x&gclid=y", "/a?si=x"],
    ["https://example.com/?utm_campaign=unsubscribe&mkt_tok=x", "https://example.com/"],
  ])("strips %s", (text, result) => {
    expect([stripTracking(text), stripTracking(result)]).toEqual([result, result]);
  });

  it.each([
    "",
    "https://example.com/?",
    "https://example.com/#a?utm_source=x",
    "https://example.com/?PHPSESSID=1f",
    "https://example.com/?utm_source=x;id=2",
    "https://example.com/unsubscribe?mkt_tok=x",
    "https://evil.example\\@youtu.be/a?si=x",
    "https://urldefense.com/v3/__https://example.com/?a=1&utm_source=x__;!!y$",
    "mailto:a@example.com?utm_source=x",
  ])("leaves %j", (text) => {
    expect(stripTracking(text)).toBe(text);
  });

  it("drops what the rules drop", () => {
    const rules = [dropShareParams, dropTrackingParams];
    expect(SHARED.map((link) => normalize(stripTracking(link)))).toEqual(
      SHARED.map((link) => normalize(link, { rules })),
    );
  });

  it("takes a URL, and refuses other values", () => {
    expect(stripTracking(new URL("https://example.com/?gclid=x"))).toBe("https://example.com/");
    expect(() => stripTracking(null)).toThrow(expect.objectContaining({ code: "not-a-string" }));
  });
});

it.each([
  ["https://www.youtube.com/watch?feature=share&amp;v=A&amp;t=9", "https://www.youtube.com/watch?v=A&amp;t=9"],
  ["/a?id=1&amp;utm_source=x&utm_medium=y", "/a?id=1"],
  ["https://youtu.be/A?si=1&", "https://youtu.be/A"],
])("stripTracking leaves nothing of a separator in %s", (url, stripped) => expect(stripTracking(url)).toBe(stripped));
