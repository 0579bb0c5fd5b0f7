import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { BRAVE, CLEARURLS, OWN_RULES } from "../rules/samples.js";
import { file, lines, records, succeeded, urikit } from "./support.js";

const SITE = "https://example.com";
const refused = (message) => ({ status: 2, stdout: "", stderr: expect.stringMatching(message) });
const EVIDENCE = file("evidence.csv", readFileSync(new URL("../../examples/evidence.csv", import.meta.url)));
const OWN = file("own.json", JSON.stringify(OWN_RULES));

describe("learn", () => {
  it.each(["learned.json", "learned.json.gz"])("writes %s, which dedupe reads", (name) => {
    expect(urikit(["learn", EVIDENCE, "-o", name])).toMatchObject({ status: 0, stdout: "" });
    const rows = ["/shop/sock?from=a", "/shop/sock/", "/flights?from=a", "/flights?from=b"].map((path) => SITE + path);
    expect(urikit(["dedupe", "--preset", "crawl", "--rules", name], lines(...rows))).toEqual(
      succeeded(rows[0], rows[2], rows[3]),
    );
  });

  it("reports a pair for each rule, unless it is quiet", () => {
    expect(urikit(["learn", EVIDENCE]).stderr).toContain(
      `drop-params from on /shop/*: 2 for, 0 against\n  same: ${SITE}/shop/hat?from=home ${SITE}/shop/hat\n`,
    );
    expect(urikit(["learn", "-q", EVIDENCE]).stderr).toBe("learned 2 rules, to be used with --preset crawl\n");
  });

  it("prints the same file on one line with --json", () => {
    expect(records(urikit(["learn", "--json", EVIDENCE]).stdout)).toEqual([
      JSON.parse(urikit(["learn", EVIDENCE]).stdout),
    ]);
  });

  it("joins files of different formats, and notes one without evidence", () => {
    const files = [
      file("a.csv", lines("url,hash", `${SITE}/a,X`)),
      file("b.cdx", lines(`com,example)/a 20200101000000 ${SITE}/a/ text/html 200 X 9`)),
      file("c.txt", lines(SITE)),
    ];
    const { status, stdout, stderr } = urikit(["learn", ...files]);
    expect([status, JSON.parse(stdout).sites[0].rules[0].rule]).toEqual([0, "drop-trailing-slash"]);
    expect(stderr).toMatch(/^c\.txt:1:1: no-evidence: /);
  });

  it("notes an invalid URL, and learns from the rest", () => {
    const input = lines("url,digest", `${SITE}/a,x`, "https://a b/,y", `${SITE}/a/,x`);
    expect(urikit(["learn"], input)).toMatchObject({
      status: 1,
      stdout: expect.stringContaining("drop-trailing-slash"),
      stderr: expect.stringMatching(/^<stdin>:3:/),
    });
    expect(urikit(["learn", "--invalid", "drop"], input).status).toBe(0);
  });

  it("says which columns it looked for", () => {
    expect(urikit(["learn"], lines("url,title", `${SITE}/,Home`))).toEqual(refused(/digest.*canonical.*redirect/));
  });
});

describe("--rules", () => {
  it.each([
    [["normalize", `${SITE}/a/`], [`${SITE}/a`]],
    [["count"], [`2\t${SITE}/a`]],
    [["diff", file("old.txt", lines(`${SITE}/a`))], []],
    [
      ["filter", "--match", "a$"],
      [`${SITE}/a/`, `${SITE}/a`],
    ],
  ])("works in %j", (args, rows) => {
    expect(urikit([...args, "--rules", OWN], lines(`${SITE}/a/`, `${SITE}/a`))).toEqual(succeeded(...rows));
  });

  it("explains a merge by provider, and counts the entries left out", () => {
    const flags = [CLEARURLS, BRAVE].flatMap((each, index) => ["--rules", file(`${index}.json`, JSON.stringify(each))]);
    const input = lines("https://shop.example/", "https://go.example/out?to=https://shop.example/?trk_a=1");
    const { status, stdout, stderr } = urikit(["dedupe", "--explain", ...flags], input);
    expect([status, stdout]).toEqual([0, lines("https://shop.example/")]);
    expect(stderr).toMatch(/^0\.json:1:1: entries-left-out: 1 /);
    expect(stderr).toContain("(brave:go.example, clearurls:shop)");
  });

  it("gives the same rows on several threads", () => {
    const rows = Array.from({ length: 60_000 }, (_, index) => `${SITE}/${index >> 1}${index % 2 ? "/" : ""}`);
    const flags = ["--preset", "clean", "--rules", OWN, "--threads", "2", file("many.txt", `${rows.join("\n")}\n`)];
    expect(urikit(["dedupe", ...flags]).stdout).toBe(`${rows.filter((_, index) => index % 2 === 0).join("\n")}\n`);
  });

  it("reads UTF-16, as PowerShell writes it", () => {
    const name = file("wide.json", Buffer.from(`\uFEFF${JSON.stringify(OWN_RULES)}`, "utf16le"));
    expect(urikit(["normalize", "--rules", name, `${SITE}/a/`])).toEqual(succeeded(`${SITE}/a`));
  });

  it("ties a key file to the rules, and not to their layout", () => {
    const seen = (name) => urikit(["dedupe", "--seen", "keys", "--rules", name], lines(`${SITE}/a/`));
    expect(seen(OWN)).toEqual(succeeded(`${SITE}/a/`));
    expect(seen(file("spaced.json", JSON.stringify(OWN_RULES, null, 2)))).toEqual(succeeded());
    expect(seen(file("other.json", JSON.stringify({ ...OWN_RULES, sites: [] })))).toEqual(refused(/the rule file/));
  });

  it.each([
    ["none.json", /none\.json: no such file/],
    [file("bad.json", '{"urikit-rules": 1,\n "site": []}'), /bad\.json:2:10: site has no meaning/],
    [EVIDENCE, /evidence\.csv:1:1: this is not JSON/],
  ])("refuses %s before any row", (name, message) => {
    expect(urikit(["dedupe", "--rules", name], lines(SITE))).toEqual(refused(message));
  });
});

it("--preset clean unwraps, unless that rule is skipped", () => {
  const url = `https://href.li/?${SITE}/`;
  expect(urikit(["normalize", "--preset", "clean", url])).toEqual(succeeded(`${SITE}/`));
  expect(urikit(["normalize", "--preset", "clean", "--skip-rule", "unwrap", url])).toEqual(succeeded(url));
});

it.each([
  ["lines", `${SITE}/?a&amp;b`],
  ["nt", `<${SITE}/?a&amp;b> <${SITE}/> "c" .`],
])("check --strict only warns of &amp; in %s", (format, line) => {
  expect(urikit(["check", "--strict", "--format", format], lines(line))).toMatchObject({
    status: 0,
    stdout: expect.stringContaining("warning: entity-in-query"),
  });
});
