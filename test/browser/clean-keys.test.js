// A long text under a real paste and real keys.
import { expect, test } from "vitest";
import { lines, numbered, summary } from "./cleaning.js";
import { click, page, paste, settled } from "./page.js";

const LIST = lines(...numbered(20_000).map((url, at) => url.replace("/a/", `/${at % 20}/`)));
/** The second paste replaces a selection, and so does Delete. */
const KEYS = ["ControlOrMeta+V", "ControlOrMeta+A", "ControlOrMeta+V", "ControlOrMeta+A", "Delete", "ControlOrMeta+V"];
/** The page takes about as long as a plain text area. A cost that is quadratic takes dozens of times as long. */
const MAX_RATIO = 10;

/** How long the keys take in the page's text area, each until the next frame. */
async function timeOfKeys() {
  const area = page.locator("textarea");
  await area.fill("");
  const start = performance.now();
  for (const key of KEYS) {
    await page.keyboard.press(key);
    await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve))));
  }
  const time = performance.now() - start;
  expect((await area.inputValue()) === LIST).toBe(true);
  return time;
}

test("20,000 lines are pasted, selected and replaced about as fast as in a plain text area", async () => {
  await click("Clean");
  await click("What each rule does");
  // The overview has details elements, in a frame of its own.
  await paste(LIST.slice(0, 2000));
  await click("Overview");
  await page.frameLocator("iframe").locator("details").first().waitFor();
  await page.evaluate((list) => navigator.clipboard.writeText(list), LIST);
  const own = await timeOfKeys();
  await settled();
  expect(await summary()).toBe("Read as a list. 20,000 rows: 20,000 kept, 0 merged.");
  await page.frameLocator("iframe").locator("dd", { hasText: "20,000" }).first().waitFor();
  await page.goto("about:blank");
  await page.setContent('<textarea rows="8" wrap="off" spellcheck="false"></textarea>');
  expect(own / (await timeOfKeys())).toBeLessThan(MAX_RATIO);
}, 240_000);

test("neither view has a details element, with which Chromium selects lines in quadratic time", async () => {
  for (const example of await page.locator("#examples button").all()) {
    await example.click();
    expect(await page.locator("details").count()).toBe(0);
  }
  await click("Clean");
  await settled();
  expect(await page.locator("details").count()).toBe(0);
});

test("the rules open and close by keyboard", async () => {
  await click("Clean");
  await page.getByRole("button", { name: "What each rule does", expanded: false }).press("Enter");
  expect(await page.locator("#rules dl").isVisible()).toBe(true);
  await page.getByRole("button", { name: "What each rule does", expanded: true }).press("Space");
  expect(await page.locator("#rules dl").isVisible()).toBe(false);
});
