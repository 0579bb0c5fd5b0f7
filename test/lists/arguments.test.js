import { count, dedupe, diff, filter, join, learn, readList, redirects } from "urikit/lists";
import { describe, expect, it } from "vitest";

const A = "https://example.com/a";
const B = "https://example.com/b";

async function allOf(items) {
  const all = [];
  for await (const item of items) all.push(item);
  return all;
}

describe("url as a name", () => {
  const pages = [{ link: A, views: 1 }, { link: new URL(A), views: 2 }, { link: "" }, { link: "" }, { link: B }];

  it("picks a property in every job, and an empty one is no identifier", () => {
    const url = "link";
    expect([...dedupe(pages, { url })]).toEqual(pages.toSpliced(1, 1));
    expect([...diff([{ link: A }], pages, { url, invalid: "drop" })]).toEqual([{ link: B }]);
    expect([...filter(pages, { url, prefix: B })]).toEqual([{ link: B }]);
    expect(count(pages, { url, sum: "views", top: 1 })).toEqual([{ key: A, count: 2, sum: 3 }]);
    expect([...join([[{ link: A }], pages], { url, sum: "views" })]).toEqual([{ link: A, views: 3 }]);
    expect([...redirects([{ link: A, to: B }], { url })][0].final).toBe(B);
  });

  it("picks a place in an array", () => {
    expect([...dedupe([[A], [A], [B]], { url: 0 })]).toEqual([[A], [B]]);
  });

  it("picks a row's column", async () => {
    const rows = readList(`URL,Canonical\n${A}?1, ${A}\n${A}?2,${A}\n${A}?3,\n${A}?4,\n`);
    expect((await allOf(dedupe(rows, { url: "canonical" }))).map(({ line }) => line)).toEqual([2, 4, 5]);
  });

  it("throws if no record has it, or if it is no name", () => {
    expect(() => [...dedupe(pages, { url: "lnik" })]).toThrow('no record has the column "lnik"');
    expect(() => dedupe(pages, { url: true })).toThrow("the name of a property, or a function");
  });
});

describe("a path in place of a list", () => {
  // biome-ignore format: a list
  it.each([
    "links.csv", "LINKS.TXT", "data/links.jsonl.gz", "./sitemap.xml", "../my links.xlsx", "/var/log/access.log",
    "~/links", "C:\\lists\\links.csv", "C:/links", "lists\\links", "page.html", "links.gz", "export.zip", "README.md",
    "access.log.1", "/var/log/access.log.2.gz", "-",
  ])("readList refuses %s, unless it is marked as content", async (path) => {
    await expect(allOf(readList(path))).rejects.toThrow(/looks like a path.*urikit\/node/);
    expect(await allOf(readList(`${path}\n`, { format: "lines" }))).toMatchObject([{ url: path }]);
    expect(await allOf(readList(path, { name: "pasted", format: "lines" }))).toMatchObject([{ url: path }]);
  });

  it.each([
    ["https://example.com/links.csv"],
    ["file:///tmp/links.csv"],
    ["//example.com/links.csv"],
    ["example.com/sitemap.xml"],
    ["example.com:8080/sitemap.xml"],
    ["example.com"],
    ["www.example.md"],
    ["example.zip", { defaultScheme: "https" }],
    ["/about"],
    ["/about.html"],
    ["/export?as=a.csv"],
    ["/sitemap.xml", { base: A }],
    ["../about/"],
    ["img/logo.svg"],
    ["mailto:desk@example.md"],
  ])("readList takes %s for a row", async (url, options) => {
    expect(await allOf(readList(url, options))).toMatchObject([{ url }]);
  });

  it.each([[new URL("file:///links.csv")], [new Response(A)], [undefined], [null]])("readList refuses %o", (source) =>
    expect(allOf(readList(source))).rejects.toThrow("expected the content of a file"),
  );

  it.each([
    () => dedupe("links.csv"),
    () => diff([A], "links.csv"),
    () => count("links.csv"),
    () => filter("links.csv"),
    () => join(["a.csv", "b.csv"]),
    () => redirects("map.csv"),
    () => learn("crawl.csv"),
  ])("%s throws at once", (job) => expect(job).toThrow(/not one string.*urikit\/node/));
});
