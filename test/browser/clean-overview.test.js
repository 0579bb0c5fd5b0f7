import { expect, test } from "vitest";
import { describeShared, readText } from "../support/shared.js";
import { choose, downloadedAndWritten, drop, lines, numbered } from "./cleaning.js";
import { click, page, paste } from "./page.js";

const A = "https://example.com/a";
const frame = () => page.frameLocator('iframe[title="Overview"][sandbox=""]');
const drawn = () => page.locator('#report[aria-busy="false"]').waitFor();

/** Rows, invalid rows, distinct URLs and sites. */
async function figures() {
  await drawn();
  await frame().locator("footer").waitFor();
  return frame().locator("dd").allTextContents();
}

async function expectAsCommand(content, name = "pasted-list") {
  await click("Overview");
  await drawn();
  const [downloaded, written] = await downloadedAndWritten(content, name, "Download the overview", "#report");
  expect(downloaded).toBe(written);
}

test("the overview is made when it is opened, and follows the text and the settings", async () => {
  await paste(lines("from,to", `${A},example.org/x`, `${A},example.org/y`));
  await page.getByRole("textbox", { name: "Column" }).fill("from");
  expect(await page.locator("iframe").count()).toBe(0);
  await click("Overview");
  expect(await figures()).toEqual(["2", "0", "1", "1"]);
  await page.getByRole("textbox", { name: "Column" }).fill("to");
  expect(await figures()).toEqual(["2", "2", "0", "0"]);
  await choose("Bare domains", "https");
  expect(await figures()).toEqual(["2", "0", "2", "1"]);
  await click("Overview");
  expect(await page.locator("iframe").count()).toBe(0);
});

test("it has its styles, and its links stay within it", async () => {
  await paste(lines(...numbered(30), "http://10.0.0.1/"));
  await click("Overview");
  const widthOf = async (selector) => (await frame().locator(selector).first().boundingBox()).width;
  expect(await widthOf(".track span")).toBe(await widthOf(".track"));
  // A click would run Playwright's own listeners in the frame, which the sandbox reports as an error.
  const link = frame().getByRole("link", { name: "not public" });
  expect(await link.evaluate(({ href }) => href)).toBe("about:srcdoc#private");
});

test.each([
  ["a list", lines(A, `${A}#x`, "", "N/A", `${A}?token=s3cret`, "https://例え.jp/<b>")],
  ["a table", lines("Address,Status Code", `${A},200`, `${A}/b,404`, ",200")],
  ["a table without a header", lines(`1\t${A}`, `2\t${A}#x`, A)],
  ["prose", lines(`see ${A} now`, `and ${A}#x again`, "no link")],
  ["nothing", ""],
])("its download for %s is the command's file", async (_, content) => {
  await paste(content);
  await expectAsCommand(content);
});

test("its download is the command's file under a column, a charset and a default scheme", async () => {
  const content = Buffer.from(lines("a,the page", `${A},example.org/é`, `${A},example.org/é#x`), "latin1");
  await drop("my export.csv", content);
  await page.getByRole("textbox", { name: "Column" }).fill("the page");
  await choose("Charset", "windows-1252");
  await choose("Bare domains", "https");
  await expectAsCommand(content, "my export.csv");
});

describeShared("the overview of a real file", () => {
  test.each(["lists/screamingfrog-2018.csv", "lists/cdx11.cdx", "lists/firefox_nested.htm", "exports/caddy_json.log"])(
    "%s is the command's",
    async (path) => {
      const name = path.split("/")[1];
      await drop(name, readText(path));
      await expectAsCommand(readText(path), name);
    },
  );
});
