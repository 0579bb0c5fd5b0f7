// How the Clean view reads texts that are not tidy, and what it says of them.
import { describe, expect, test } from "vitest";
import { choose, copied, lines, numbered, printedFor, summary } from "./cleaning.js";
import { card, notices, page, paste, settled } from "./page.js";

const [A, B, C] = ["a", "b", "c"].map((path) => `https://example.com/${path}`);

async function expectRead(content, reading, result) {
  await paste(content);
  expect(await summary()).toContain(`Read as ${reading}.`);
  expect(await copied()).toBe(result);
  expect(await printedFor(content)).toBe(result);
}

async function typeColumn(column) {
  await page.getByLabel("Column").fill(column);
  await settled();
}

describe("the links are taken from", () => {
  test.each([
    ["a chat with tabs", lines(`10:01\t田中\t詳細は${A}。`, "10:02\t佐藤\tはい", `10:03\t佐藤\t資料は${B}です`)],
    ["one in which a link starts a message", lines(`10:01\t田中\t詳細は${A}。`, `10:02\t佐藤\t${B} を見て`)],
    ["one in which a link is a message", lines(`10:01\tAnn\tsee ${A} now`, `10:02\tBob\t${B}`, "10:03\tAnn\tok")],
    ["one in which a word follows each link", lines(`10:01\tAnn\t${A} lol`, `10:02\tBob\t${B} wow`)],
    ["one with commas", lines("Time,Name,Message", `10:01,Ann,"see ${A} now"`, `10:02,Bob,or ${B}`)],
    ["short lines that start with a link", lines(`${A} lol`, `${B} nice`)],
    ["such lines among bare links", lines(A, `${B} lol`, "haha")],
    ["links with a sign after each", lines(`${A} 👍`, `${B} +1`, `${A} :)`)],
    ["links with a figure in their remarks", lines(`${A} 100% agree`, `${B} 笑`)],
    ["a list that starts with a tag", lines(`<a href="${A}">a</a>`, B)],
    ["words that start with a tag of a page", lines(`<p>see ${A} and ${B}</p>`)],
    ["a chat that starts with a tag", lines(`<a href="${A}">a</a>`, `and see ${B} too`)],
  ])("%s", (_, content) => expectRead(content, "prose", lines(A, B)));
});

describe("all is kept of", () => {
  test.each([
    ["a table with tabs", "a line without a tab", lines(`${A}\tHome page\t1`, B, `${C}\tAbout us\t3`)],
    ["a table with tabs", "a first line without one", lines(A, `${B}\tHome page`, `${C}\tAbout us`)],
    ["a table with tabs", "URLs in its second column", lines(`Home page\t${A}`, "Gone", `About us\t${C}`)],
    ["a table with tabs", "a link in each remark", lines(`${A}\tsee ${C} too`, `${B}\tlike ${C}`)],
    ["a table with tabs", "spaces in its URLs", lines("Page\tViews", `${A} b\t1`, `${B} and more\t2`)],
    ["a table with tabs", "words in one URL's place", lines(`Home\t${A}`, `Old\tmoved to ${B} now`, `About\t${C}`)],
    ["a table with tabs", "times", lines(`10:01\t${A}\tHome page`, `10:02\t${B}\tAbout us`)],
    ["a table (CSV)", "a line without a comma", lines(`Home page,${A}`, "Gone", `About us,${C}`)],
    ["a list", "names", lines("https://example.org/wiki/New York", "https://example.org/wiki/Los Angeles")],
    ["a list", "searches", lines(`${A}?q=red shoes`, `${A}?q=blue shoes`)],
    ["a list", "one space among many URLs", lines(...numbered(9), `${A} b`)],
  ])("%s that has %s", (reading, _, content) => expectRead(content, reading, content));
});

test.each([
  lines("<ul>", `<li><a href="${A}">`, A, "</a></li>", '<li><a href="/b">b</a></li>', "</ul>"),
  lines(`<!doctype html><a href="${A}">a</a><a href="/b">b</a><pre>`, C, "</pre>"),
])("HTML with a URL on a line of its own stays HTML: %j", (content) => expectRead(content, "HTML", lines(A, "/b")));

describe("a column that was typed for another text", () => {
  const table = lines("Page,Target", `${A},${B}`);

  test.each([
    ["Target", "a list", lines(A, B)],
    ["1", "a list", lines(A, B)],
    ["Target", "prose", lines(`see ${A} now`, `and ${B}`)],
    ["2", "prose", lines(`Hi, see ${A} now`, `Yes, and ${B}`)],
    ["2", "HTML", `<a href="${A}">a</a><a href="${B}">b</a>`],
  ])("is not used, if it is %s and this is %s", async (column, reading, content) => {
    await paste(table);
    await typeColumn(column);
    await expectRead(content, reading, lines(A, B));
    expect(await notices()).toContain(`“Column” is not used, since this is read as ${reading}.`);
    await paste(table);
    expect(await page.locator("#command").textContent()).toContain(`--column ${column}`);
  });

  test("is named as the fault where a table lacks it", async () => {
    await paste(lines("Name,URL", `a,${A}`));
    await typeColumn("Target");
    expect(await notices()).toEqual([expect.stringContaining("no column is"), "It can be read if you clear “Column”."]);
  });

  test("still makes a table of lines that could be URLs", async () => {
    await paste(A);
    await typeColumn("1");
    await expectRead(lines(`${A},1`, `${A},2`), "a table (CSV)", lines(`${A},1`));
  });
});

describe("the advice", () => {
  test.each(["www.example.com/x", "example.com:8080/x", "//example.com/x"])("for %s names the setting", async (url) => {
    await paste(lines(url, "N/A"));
    expect(await card("Invalid rows: 2").locator(".reason").allTextContents()).toEqual([
      expect.stringContaining("“Bare domains in rows”"),
      expect.not.stringContaining("Bare domains"),
    ]);
    await choose("Bare domains", "https");
    expect(await summary()).toContain("1 invalid");
  });

  test.each([
    ["“Bare domains in rows”", lines("Company\tWebsite", "Acme\texample.com", "Beta\texample.org")],
    ["“prose”", lines("From\tTo", `${A}\t${B}`)],
  ])("for a table that cannot be read names %s", async (setting, content) => {
    await paste(content);
    expect((await notices()).at(-1)).toContain(setting);
  });

  test("for a row with another fault is the library's", async () => {
    await paste(lines(`Report for;${A};May`, "Name;URL", `a;${B}`, `b;${C};extra`));
    const reasons = await card("Invalid rows: 2").locator(".reason").allTextContents();
    expect(reasons[0]).toBe("this row stands above the header");
    expect(reasons[1]).not.toContain("scheme");
  });

  test("for a text that is not what “Read as” says names that", async () => {
    await paste(lines(A, B));
    await choose("Read as", "xml");
    expect((await notices()).at(-1)).toContain("“what it looks like”");
  });
});

test("the counts match the copy where cells are empty and only URLs are kept", async () => {
  await paste(lines("Name\tURL", `a\t${A}`, "b\t", "c\tN/A", "d\t", `e\t${A}`, `f\t${B}`));
  expect(await summary()).toContain("6 rows: 5 kept, 1 merged, 3 invalid and kept.");
  await copied();
  await page.getByText("Copied 5 rows and the header.").waitFor();
  await choose("Of each group", "urls");
  expect(await summary()).toContain("6 rows: 3 kept, 1 merged, 1 invalid and kept, 2 without a URL left out.");
  expect(await copied()).toBe(lines(A, "N/A", B));
  await page.getByText("Copied 3 URLs.").waitFor();
  expect(await page.locator("#cleaning h2").allTextContents()).toEqual([
    "Invalid rows: 1",
    "Rows without a URL: 2",
    "Duplicates: 1",
    "Result: 3",
  ]);
  expect(await card("Rows without a URL").textContent()).toContain("They are not in the result.");
});

describe("a group of duplicates", () => {
  test("stands in one place, by its first line", async () => {
    await paste(lines(B, A, `${A}#x`, `${B}#x`, ...numbered(25), `${A}?utm_id=1`));
    const groups = await card("Duplicates: 3").locator(":scope > .paged > ul > li").all();
    expect(await Promise.all(groups.map((group) => group.locator(".place").allTextContents()))).toEqual([
      ["line 1", "line 4"],
      ["line 2", "line 3", "line 30"],
    ]);
  });

  test("that is large shows its first rows", async () => {
    await paste(lines(A).repeat(5000));
    expect(await card("Duplicates: 4,999").getByRole("listitem").count()).toBeLessThan(100);
    expect(await card("Duplicates").getByRole("button").textContent()).toContain("Show more");
  });
});
