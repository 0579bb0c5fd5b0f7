import { join } from "node:path";
import { loose } from "urikit/crawl";
import { dedupe, keyOf, readList, redirects } from "urikit/lists";
import * as files from "urikit/node";
import { describe, expect, it } from "vitest";
import { describeShared, sharedPath } from "../support/shared.js";
import { file, folder, lines, records, succeeded, urikit } from "./support.js";

const SITE = "https://example.com";
const BASE = ["--base", SITE];
const mapOf = (...rows) => file("map.csv", lines("Old URL,New URL", ...rows));
/** The three added cells of each row. */
const endsOf = (rows, ...flags) =>
  records(urikit(["redirects", "--json", ...BASE, ...flags, mapOf(...rows)]).stdout).map(({ final, hops, problem }) =>
    [final, hops, problem].join(" ").trim(),
  );

describe("redirects", () => {
  it.each([
    ["a chain, in any spelling", ["/a,/%62#top", `${SITE}:443/b,c`], ["c 2 chain", "c 1"]],
    ["a loop, and the way into it", ["/in,/x", "/x,/y", "/y,/x", "/self,/self#top"], ["loop", "loop", "loop", "loop"]],
    [
      "a conflict, and the way into it",
      ["/in,/a", "/a,/b", "/a,/c", "/d,/e", "/d,/./e"],
      ["conflict", "conflict", "conflict", "/e 1", "/./e 1"],
    ],
    [
      "a relative target on another host",
      ["/a,https://example.org/b", "https://example.org/b,/c"],
      ["https://example.org/c 2 chain", "/c 1"],
    ],
    ["a row that is gone", ["/a,/b", "/b,"], ["/b 1", ""]],
  ])("finds %s", (_, rows, ends) => expect(endsOf(rows)).toEqual(ends));

  it("takes a redirect between two spellings of one key for no loop", () => {
    expect(endsOf(["/a,/a/", "/a/,/b", "/c,/c/"], "--preset", "loose")).toEqual(["/b 2 chain", "/b 1", "/c/ 1"]);
  });

  it("ends with status 1 only for a problem, and under --flatten only for one that is left", () => {
    const statusOf = (rows, ...flags) => urikit(["redirects", ...BASE, ...flags, mapOf(...rows)]).status;
    const chain = ["/a,/b", "/b,/c"];
    expect([
      statusOf(["/a,/b"]),
      statusOf(chain),
      statusOf(chain, "--flatten"),
      statusOf(["/a,/a"], "--flatten"),
    ]).toEqual([0, 1, 0, 1]);
  });

  it("flattens a map in its own format, with its columns named or numbered", () => {
    const jsonl = file("map.jsonl", lines('{"to":"/b","from":"/a","code":301}', '{"to":"/c","from":"/b","code":302}'));
    expect(records(urikit(["redirects", "--flatten", ...BASE, jsonl]).stdout)[0]).toEqual({
      to: "/c",
      from: "/a",
      code: 301,
    });
    const odd = file("odd.csv", lines("is,was", "/b,/a", "/c,/b"));
    const { stdout } = urikit(["redirects", "--flatten", ...BASE, "--column", "was", "--column", "1", odd]);
    expect(stdout).toBe(lines("is,was", "/c,/a", "/c,/b"));
  });

  it.each(["/blog/*,/news", "/blog/:slug,/news/:slug", "^/old$,/new", "/old/(.*),/new/$1", "/old,/new/{id}"])(
    "refuses %s",
    (row) => {
      const refusal = { status: 2, stdout: "", stderr: expect.stringMatching(/map.csv:3:1: ".*" is a pattern/) };
      expect(urikit(["redirects", ...BASE, mapOf("/a,/b", row)])).toEqual(refusal);
      expect(urikit(["normalize", ...BASE, "--follow", mapOf("/a,/b", row), "/a"])).toEqual(refusal);
    },
  );

  it("notes a target that is invalid, and refuses a table without targets", () => {
    expect(urikit(["redirects", ...BASE, mapOf("/a,/b", "/c,http://[")]).stderr).toMatch(
      /^map.csv:3:1: target-invalid/,
    );
    expect(urikit(["redirects"], lines("url,n", `${SITE}/,1`))).toMatchObject({ status: 2, stdout: "" });
  });

  it("follows a chain of 50,000 from either end", () => {
    const pairs = Array.from({ length: 50_000 }, (_, n) => [`${SITE}/${n}`, `/${n + 1}`]);
    const [first] = redirects(pairs);
    expect([first.hops, first.final, [...redirects(pairs.toReversed())].at(-1).hops]).toEqual([
      50_000,
      "/50000",
      50_000,
    ]);
  });

  it("takes rows and objects in urikit/lists", async () => {
    const ends = [];
    for await (const { final } of redirects(readList("from,to\n/a,/b\n/b,/c\n", { column: "from" }), { base: SITE }))
      ends.push(final);
    const crawled = [{ url: `${SITE}/c` }, { url: `${SITE}/a`, redirect: "/c" }];
    expect([ends, [...redirects(crawled)].map(({ hops }) => hops)]).toEqual([
      ["/c", "/c"],
      [null, 1],
    ]);
    expect(() => [...redirects([{ url: SITE }])]).toThrow("column of targets");
    expect([...redirects([{ from: "/a", to: "/b" }], { base: SITE, url: undefined })][0].final).toBe("/b");
  });
});

describeShared("Adobe's map", () => {
  it("has 33 chains, and none once it is flattened", () => {
    const map = sharedPath("exports/adobe-redirects.csv");
    expect(urikit(["redirects", ...BASE, map]).stdout.match(/,chain$/gm)).toHaveLength(33);
    expect(urikit(["redirects", ...BASE], urikit(["redirects", "--flatten", ...BASE, map]).stdout).status).toBe(0);
  });
});

describe("--follow", () => {
  const crawl = file(
    "crawl.csv",
    lines(
      "Address,Status Code,Redirect URL,Canonical Link Element 1",
      `${SITE}/?p=12,301,/hello*,`,
      `${SITE}/hello*,200,,${SITE}/final`,
      `${SITE}/final,200,,${SITE}/final`,
      `${SITE}/x,301,/y,`,
      `${SITE}/y,301,/x,`,
    ),
  );

  it("goes by a crawl's redirects and canonical links, after the rules, and leaves a loop", () => {
    const list = lines(`${SITE}/?p=12&utm_source=x`, `${SITE}/final`, `${SITE}/x`, `${SITE}/y`);
    expect(urikit(["dedupe", "--preset", "crawl", "--follow", crawl], list)).toEqual(
      succeeded(`${SITE}/?p=12&utm_source=x`, `${SITE}/x`, `${SITE}/y`),
    );
    expect(urikit(["normalize", "--follow", crawl, `${SITE}/?p=12#top`])).toEqual(succeeded(`${SITE}/final#top`));
  });

  it("follows under a preset's name in urikit/node", async () => {
    const list = file("list.txt", lines(`${SITE}/?p=12&utm_source=x`, `${SITE}/final`, `${SITE}/x`));
    const options = { preset: "crawl", follow: join(folder, crawl) };
    expect((await files.dedupe(join(folder, list), { write() {} }, options)).kept).toBe(2);
  });

  it("needs a base for a map of paths", () => {
    expect(urikit(["dedupe", "--follow", mapOf("/a,/b")], SITE).stderr).toContain("name their site with --base");
  });

  it("takes records in urikit/lists, and says that it merged them", () => {
    const follow = [{ from: "http://www.example.com/a/", to: "/b" }];
    const merges = [];
    expect(keyOf(`${SITE}/a`, { rules: loose, follow })).toBe(`${SITE}/b`);
    [...dedupe([`${SITE}/a`, `${SITE}/b`], { rules: loose, follow, onMerge: (_, { rules }) => merges.push(...rules) })];
    expect(merges).toContain("follow");
  });
});
