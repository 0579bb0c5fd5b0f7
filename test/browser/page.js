// A fresh playground for each test of the file that imports this.
import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, afterEach, beforeAll, beforeEach, expect, vi } from "vitest";
import { BROWSER, launch, PAGE } from "./support.js";

const TIMEOUT_MS = 15_000;
const VIEWPORT = { width: 1280, height: 720 };

export let page;
let browser;
let context;
let downloadsPath;
let faults;

export const card = (name) => page.getByRole("region", { name });
export const button = (name) => page.getByRole("button", { name, exact: true });
export const click = (name) => button(name).click();
export const identifier = () => page.getByRole("textbox", { name: "Identifier" });
export const text = () => page.getByRole("textbox", { name: "Text, or a list" });
export const select = (name) => page.getByRole("combobox", { name });
export const notices = () => page.locator(".notice:visible").allTextContents();
export const settled = () => page.locator('#cleaning[aria-busy="false"]').waitFor({ state: "attached" });

/** Puts a text into the Clean view at once, as a paste does, and waits for the result. */
export async function paste(value) {
  await click("Clean");
  await text().evaluate((node, pasted) => {
    node.value = pasted;
    node.dispatchEvent(new Event("input"));
  }, value);
  await settled();
}

/** Replaces the text of a field through the clipboard and the keyboard. */
export async function pasteInto(field, value) {
  await field.click();
  await page.evaluate((pasted) => navigator.clipboard.writeText(pasted), value);
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.press("ControlOrMeta+v");
}

/** What a button puts on the clipboard. */
export async function copiedBy(name) {
  await page.evaluate(() => document.querySelector("#announcement").replaceChildren());
  await click(name);
  await page.getByText(/^Copied /).waitFor();
  return page.evaluate(() => navigator.clipboard.readText());
}

/** The name and the bytes of the file that a button downloads. */
export async function downloadedBy(name) {
  if (BROWSER === "chromium") {
    const [download] = await Promise.all([page.waitForEvent("download"), click(name)]);
    return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
  }
  // Playwright has no event for a blob that Firefox saves. Its file is empty until a ".part" file replaces it, so an
  // empty one is believed only after a wait.
  const isSaved = (file, _, files) => {
    if (files.some((other) => other.endsWith(".part"))) return false;
    const stats = statSync(join(downloadsPath, file), { throwIfNoEntry: false });
    return stats !== undefined && (stats.size > 0 || Date.now() - stats.mtimeMs > 2000);
  };
  await click(name);
  const file = await vi.waitUntil(() => readdirSync(downloadsPath).find(isSaved), { timeout: TIMEOUT_MS });
  const bytes = readFileSync(join(downloadsPath, file));
  rmSync(join(downloadsPath, file));
  return { name: file, bytes };
}

beforeAll(async () => {
  downloadsPath = mkdtempSync(join(tmpdir(), "urikit-"));
  browser = await launch({ downloadsPath });
  // Firefox has no such permissions, and a preference instead.
  context = await browser.newContext({
    viewport: VIEWPORT,
    permissions: BROWSER === "chromium" ? ["clipboard-read", "clipboard-write"] : [],
  });
});
afterAll(async () => {
  await browser?.close();
  rmSync(downloadsPath, { recursive: true, force: true });
});

async function openTab() {
  const tab = await context.newPage();
  tab.setDefaultTimeout(TIMEOUT_MS);
  tab.on("pageerror", (error) => faults.push(error.message));
  tab.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  tab.on("request", (request) => request.url().startsWith(PAGE) || faults.push(`requested ${request.url()}`));
  return tab;
}

/** Firefox opens a whole window for each tab, which takes as long as a test. So a tab that can be emptied is kept. */
async function leaveTab() {
  if (BROWSER !== "firefox" || !page.url().startsWith(PAGE) || page.viewportSize().width !== VIEWPORT.width)
    return page.close();
  // After the page's own listener, which stores its text.
  await page.evaluate(() => addEventListener("pagehide", () => sessionStorage.clear()));
  await page.goto("about:blank");
}

beforeEach(async () => {
  faults = [];
  if (page === undefined || page.isClosed()) page = await openTab();
  await page.goto(PAGE);
});

// Every test also shows that the page threw nothing and sent nothing.
afterEach(async () => {
  await leaveTab();
  expect(faults).toEqual([]);
});
