import { describe, expect, test } from "vitest";
import { describeShared, readText } from "../support/shared.js";
import { choose, copied, downloadedAndWritten, drop, lines, printedFor } from "./cleaning.js";
import { notices, paste } from "./page.js";

const A = "HTTPS://example.com/a";
const ROWS = `Name;URL\r\nCafé;${A}\r\n"Thé\nvert";https://example.com/b\r\nAgain;${A}#x\r\nNone;\r\n`;
const asBytes = (text) => Buffer.from(text).toString("latin1");

async function expectAsCommand(content, name) {
  const [downloaded, written] = await downloadedAndWritten(content, name);
  expect(downloaded).toBe(written);
  return downloaded;
}

describe("a download", () => {
  test("of Excel's CSV keeps its mark, its sep= line and its line ends, in each form as the command does", async () => {
    const content = `\uFEFFsep=;\r\n${ROWS}`;
    await drop("export.csv", content);
    expect(await notices()).toEqual([]);
    expect(await expectAsCommand(content, "export.csv")).toBe(asBytes(content.replace(`Again;${A}#x\r\n`, "")));
    for (const output of ["normal", "urls", "normal-urls"]) {
      await choose("Of each group", output);
      await expectAsCommand(content, "export.csv");
    }
  });

  test.each([
    ["header.csv", "Name,URL\r\n"],
    ["marked.csv", "\uFEFFsep=;\r\nCafé;URL\r\n"],
    ["header.tsv", "Name\tURL\n"],
  ])("of %s, which has only a header, is that header", async (name, content) => {
    await drop(name, content);
    expect(await expectAsCommand(content, name)).toBe(asBytes(content));
    expect(await copied()).toBe(await printedFor(content, name));
  });

  test.each([
    ["unicode.txt", Buffer.from(`\uFEFF${ROWS.replaceAll(";", "\t")}`, "utf16le")],
    ["windows.csv", Buffer.from(ROWS.replace("Name", "Société"), "latin1")],
    ["windows.txt", Buffer.from(` ${A}é \r\n${A}\r\n${A}\r\n`, "latin1")],
    ["mac.csv", ROWS.replaceAll("\r\n", "\r")],
    ["titled.csv", `\uFEFFsep=;\r\nLinks of May\r\n\r\n${ROWS}`],
    ["notepad.txt", `\uFEFF${A}\r\n\r\n ${A}b \r\n${A}`],
    ["records.json", `\uFEFF[{"url": "${A}"},\r\n{"url": "${A}"}]`],
    ["records.jsonl", `{"url": "${A}"}\r\n{"url": "${A}"}\r\n`],
    ["chat.txt", `\uFEFFsee ${A} now\r\nand ${A} again\r\n`],
    ["empty.csv", ""],
  ])("of %s is the command's file", async (name, content) => {
    await drop(name, content);
    await expectAsCommand(content, name);
  });

  test("of a table in a charset that was named has a mark, which Excel needs", async () => {
    const content = Buffer.from(ROWS, "latin1");
    await drop("export.csv", content);
    await choose("Charset", "windows-1252");
    expect(await expectAsCommand(content, "export.csv")).toContain(asBytes("\uFEFFName;URL\r\nCafé"));
  });

  test("of a paste is the command's file", async () => {
    const content = lines("sep=;", "Name;URL", `Café;${A}`);
    await paste(content);
    expect(await expectAsCommand(content)).toBe(asBytes(content));
  });
});

describeShared("the download of a real file", () => {
  test.each([
    "lists/screamingfrog-2018.csv",
    "lists/screamingfrog-new.csv",
    "lists/cdx11.cdx",
    "lists/hebdenbridge-sitemap.xml",
    "lists/firefox_nested.htm",
    "exports/iis.log",
    "exports/caddy_json.log",
  ])("%s is the command's", async (path) => {
    const content = readText(path);
    const name = path.split("/")[1];
    await drop(name, content);
    expect(await expectAsCommand(content, name)).not.toBe("");
  });
});
