// The page that `urikit report` writes.
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import axe from "axe-core";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { file, folder, lines, urikit } from "../cli/support.js";
import { COLOR_SCHEMES, launch } from "./support.js";

const LONG = "x".repeat(300);
/** Between them, these bring out every part of the page, with texts that have nowhere to break. */
const URLS = [
  ...Array.from({ length: 60 }, (_, at) => `https://example.com/shop/${at % 3}/${at % 10}?view=${at % 4}`),
  ...Array.from({ length: 12 }, (_, at) => `https://example${at}.org/${LONG}/?${LONG}${at}=1`),
  ...[`https://example.com/${LONG}`, `https://example.com/${LONG}#top`, `http://www.example.com/${LONG}/`],
  ...["https://ada:pw@example.com/", "http://10.0.0.1/", "https://example.com/a/b/a/b/a/b", "mailto:a@example.com"],
  ...[LONG, "<img src=https://example.com/a.png>"],
];
const REPORT = pathToFileURL(join(folder, "report.html")).href;
let browser;

beforeAll(async () => {
  const rows = URLS.map((url, at) => `${url},${[200, 200, 301, 404, 503][at % 5]}`);
  expect(urikit(["report", file("crawl.csv", lines("url,status", ...rows)), "-o", "report.html"]).status).toBe(0);
  browser = await launch();
});
afterAll(() => browser?.close());

/** The page with its folds open, and what it has requested or complained of. */
async function open(options) {
  const page = await browser.newPage(options);
  onTestFinished(() => page.close());
  const events = [];
  page.on("request", (request) => events.push(request.url()));
  page.on("console", (message) => events.push(message.text()));
  await page.goto(REPORT);
  for (const summary of await page.locator("summary").all()) await summary.click();
  expect(await page.locator("details[open]").count()).toBeGreaterThan(2);
  return { page, events };
}

test.each(COLOR_SCHEMES)("has nothing that axe-core finds, in the %s scheme", async (colorScheme) => {
  const { page } = await open({ colorScheme });
  await page.evaluate(axe.source);
  const { violations, passes } = await page.evaluate(() => globalThis.axe.run());
  expect(violations.map(({ id, nodes }) => [id, nodes.map(({ html }) => html)])).toEqual([]);
  expect(passes.map(({ id }) => id)).toContain("color-contrast");
});

test("has no sideways scroll on a phone", async () => {
  const { page } = await open({ viewport: { width: 360, height: 740 } });
  expect(await page.locator("html").evaluate(({ scrollWidth, clientWidth }) => scrollWidth - clientWidth)).toBe(0);
});

test("requests nothing but itself, and breaks no rule of its own policy", async () => {
  expect((await open()).events.filter((event) => event !== REPORT)).toEqual([]);
});
