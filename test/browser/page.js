// A fresh playground for each test of the file that imports this.
import { afterAll, afterEach, beforeAll, beforeEach, expect } from "vitest";
import { BROWSER, launch, PAGE } from "./support.js";

export let page;
let browser;
let context;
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

beforeAll(async () => {
  browser = await launch();
  // Firefox has no such permissions, and a preference instead.
  context = await browser.newContext({
    permissions: BROWSER === "chromium" ? ["clipboard-read", "clipboard-write"] : [],
  });
});
afterAll(() => browser?.close());

// A tab has its own history and session storage, which is all that the page keeps.
beforeEach(async () => {
  page = await context.newPage();
  page.setDefaultTimeout(15_000);
  faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("request", (request) => request.url().startsWith(PAGE) || faults.push(`requested ${request.url()}`));
  await page.goto(PAGE);
});

// Every test also shows that the page threw nothing and sent nothing.
afterEach(async () => {
  await page.close();
  expect(faults).toEqual([]);
});
