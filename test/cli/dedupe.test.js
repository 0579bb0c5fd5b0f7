import fc from "fast-check";
import { crawl, dedupe } from "urikit/crawl";
import { describe, expect, it } from "vitest";
import { anyText, SETTINGS, webUrl } from "../support/arbitraries.js";
import { file, lines, records, shell, succeeded, urikit } from "./support.js";

const SITE = "https://example.com";
const ROWS = fc
  .sample(fc.oneof(webUrl, anyText), { seed: SETTINGS.seed, numRuns: 6000 })
  .map((text) =>
    text
      .toWellFormed()
      .replace(/[\t\r\n]/g, "")
      .trim(),
  )
  .filter(Boolean);
const LIST = file("rows.txt", lines(...ROWS));

describe("dedupe", () => {
  it.each([[[]], [["--normalized"]], [["--standard", "rfc3986"]], [["--level", "syntax", "--invalid", "drop"]]])(
    "gives the same with and without the vector kernel: %j",
    (flags) => {
      const general = shell(`"$NODE" --no-expose-wasm "$MAIN" dedupe --stats ${flags.join(" ")} ${LIST}`);
      expect(urikit(["dedupe", "--stats", ...flags, LIST])).toEqual(general);
    },
  );

  it.each(["keep", "drop"])(
    "accounts for every row, with --invalid %s",
    (invalid) => {
      const flags = ["--preset", "crawl", "--invalid", invalid, "--explain", "--stats", "--json"];
      const { stdout, stderr } = urikit(["dedupe", ...flags, LIST]);
      const stats = JSON.parse(stderr.trimEnd().split("\n").at(-1));
      const merged = records(stdout).filter(({ mergedInto }) => mergedInto);
      const kept = records(stdout).filter(({ mergedInto }) => !mergedInto);
      expect(kept.map(({ input }) => input)).toEqual([...dedupe(ROWS, { rules: crawl, invalid })]);
      expect(stats).toMatchObject({ read: ROWS.length, kept: kept.length, merged: merged.length });
      expect(kept.length + merged.length + (invalid === "drop" ? stats.invalid : 0)).toBe(ROWS.length);
      expect(
        merged.filter(({ rules, mergedInto }) => !rules[0] || ROWS[mergedInto.line - 1] !== mergedInto.input),
      ).toEqual([]);
    },
    30_000,
  );

  it("names the row that was kept, and only the rules that made the difference", () => {
    const [first, second] = [`${SITE}/?a=1&b=2#x`, `${SITE}/?b=2&a=1#x`];
    const { stdout, stderr } = urikit(["dedupe", "--preset", "crawl", "--explain"], lines(first, second, first));
    expect(stdout).toBe(lines(first));
    expect(stderr).toBe(
      lines(
        `<stdin>:2:1: merged: ${second} into <stdin>:1 ${first} (sort-query)`,
        `<stdin>:3:1: merged: ${first} into <stdin>:1 ${first} (identical)`,
      ),
    );
  });

  it.each([
    ["html.com/", "https://html.com/", "add-default-scheme"],
    ["https://html.com/", "html.com/", "add-default-scheme"],
    ["//html.com/", "html.com/", "add-default-scheme"],
    ["HTML.com/", "html.com/", "lowercase-host"],
    ["html.com/", "html.com/", "identical"],
  ])("counts %s and %s, under a default scheme, as merged by %s", (first, second, rule) => {
    const { stderr } = urikit(["dedupe", "--default-scheme", "https", "--stats"], lines(first, second));
    expect(stderr.match(/(?<=merged by )\S+/g)).toEqual([rule]);
  });
});

describe("rules on the command line", () => {
  it.each([
    [["--preset", "loose", "--skip-rule", "force-https"], "http://www.example.com/a/", "http://example.com/a"],
    [["--rule", "drop-params=a,b*"], `${SITE}/?a&bc&c`, `${SITE}/?c`],
    [["--rule", "keep-params=v@example.org,example.com"], `${SITE}/?t&v`, `${SITE}/?v`],
    [["--rule", "keep-params=v@example.org"], `${SITE}/?t&v`, `${SITE}/?t&v`],
  ])("%j", (flags, input, output) => expect(urikit(["normalize", ...flags, input])).toEqual(succeeded(output)));

  it("refuses an unknown rule", () => {
    expect(urikit(["normalize", "--rule", "drop-ww", SITE])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("drop-www"),
    });
  });

  it("explains a normal form on stderr", () => {
    const stderr = lines(`<argument>:1:1: drop-fragment: ${SITE}/#x -> ${SITE}/`);
    expect(urikit(["normalize", "--preset", "crawl", "--explain", `${SITE}/#x`])).toEqual({
      ...succeeded(`${SITE}/`),
      stderr,
    });
  });
});
