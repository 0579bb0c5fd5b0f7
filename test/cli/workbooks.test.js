import { describe, expect, it } from "vitest";
import { workbook } from "../node/workbook.js";
import { file, lines, succeeded, urikit } from "./support.js";

const [A, B, C] = ["a", "b", "c"].map((name) => `https://example.com/${name}`);
const run = (args, sheet) => urikit([...args, file("book.xlsx", workbook([{ name: "S", ...sheet }]))]);
const linked = (text, link) => ({ text, link });

describe("a link", () => {
  it.each([
    ["named", "url"],
    ["found by its URLs", "Where"],
  ])("leaves the text of other cells, with the identifier's column %s", (_, name) => {
    const rows = [
      ["Title", name],
      [linked("One", A), A],
      [linked("Two", B), B],
    ];
    expect(run(["dedupe"], { rows }).stdout).toBe(lines(`Title,${name}`, `One,${A}`, `Two,${B}`));
  });

  it("stands for the cell in the column that is asked for", () => {
    const rows = [
      ["Page", "Owner"],
      [linked("One", A), linked("Ann", C)],
    ];
    expect(run(["dedupe", "--column", "Page"], { rows })).toEqual(succeeded("Page,Owner", `${A},Ann`));
    expect(run(["dedupe", "--column", "2"], { rows })).toEqual(succeeded("Page,Owner", `One,${C}`));
  });

  it("is read under the label 'link', without a header", () => {
    const rows = [[linked("link", A)], [linked("link", B)]];
    expect(run(["dedupe"], { rows })).toEqual(succeeded(A, B));
  });

  it("in the header makes no row of it", () => {
    expect(run(["dedupe", "--urls"], { rows: [[linked("URL", C)], [A], [B]] })).toEqual(succeeded(A, B));
  });

  it("gives way to a whole URL that its cell shows, but not to a shortened one", () => {
    const rows = [["url"], [linked(A, A)], [linked(B, A)], [linked("https://example.com/…", C)]];
    expect(run(["dedupe", "--urls"], { rows })).toEqual(succeeded(A, B, C));
  });
});

describe("a computed link", () => {
  const cell = (formula, value) => `<c t="str">${formula && `<f>${formula}</f>`}<v>${value}</v></c>`;
  const sheet = (formula, value) => ({
    xml: `<row>${cell("", "Page")}</row>${`<row>${cell(formula, value)}</row>`.repeat(2)}`,
  });

  it.each([
    [`HYPERLINK("${A}/"&amp;B2,"${A}")`, A],
    ['IF(B2="","",HYPERLINK(CONCAT(B2,C2),"Open"))', "Open"],
  ])("is an invalid row that is kept: %s", (formula, label) => {
    const { status, stdout, stderr } = run(["dedupe", "--base", B], sheet(formula, label));
    expect([status, stdout.split("\n").filter((row) => row.includes(label)).length]).toEqual([1, 2]);
    expect(stderr).toMatch(/:2:1: identifier-missing: none of the 2 rows is valid: a formula computes this link/);
    expect(run(["extract"], sheet(formula, label)).stderr).toMatch(
      /:2:1: workbook: this link cannot be read, .* 1 more/,
    );
  });

  it.each(["HYPERLINK(B2)", 'HYPERLINK(CONCAT(B2,",)"))', "HYPERLINK(B2&amp;C2, B2&amp;C2)"])(
    "is read where its saved value is its target: %s",
    (formula) => {
      expect(run(["dedupe", "--column", "Page"], sheet(formula, A))).toEqual(succeeded("Page", A));
    },
  );
});

it("a remark beside the table gets a column without a name", () => {
  const rows = [
    ["url", "n"],
    [A, 1],
    [B, 2, "check"],
  ];
  expect(run(["dedupe"], { rows })).toEqual(succeeded("url,n,", `${A},1,`, `${B},2,check`));
});

describe("a sum", () => {
  const sum = (cells, ...flags) =>
    run(["count", "--sum", "n", ...flags], { rows: [["url", "n"], ...cells.map((cell) => [A, cell])] });

  it.each([
    [[1.234, 2], [], 3.234],
    [["1.200", "2,5", 1.125], [], 1203.625],
    [["1.200", "2.5"], [], 3.7],
    [["1.200", 1.125], ["--decimal", "comma"], 1201.125],
  ])("of %j %j reads stored numbers as they are, and text as in CSV", (cells, flags, total) => {
    expect(sum(cells, ...flags)).toEqual(succeeded(`${cells.length}\t${total}\t${A}`));
  });

  it.each(["1.200", "1,200"])("refuses the text %s, whatever numbers are stored beside it", (text) => {
    expect(sum([text, 1.5])).toMatchObject({ status: 2, stderr: expect.stringContaining("--decimal") });
  });
});
