import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, test } from "vitest";
import { launch, PAGE } from "./support.js";

let browser;
let page;
let faults;

const card = (name) => page.getByRole("region", { name });
const click = (name) => page.getByRole("button", { name, exact: true }).click();
const identifier = () => page.getByRole("textbox", { name: "Identifier" });
const text = () => page.getByRole("textbox", { name: "Text, or a list" });

beforeAll(async () => {
  browser = await launch();
});
afterAll(() => browser?.close());

beforeEach(async () => {
  page = await browser.newPage({ permissions: ["clipboard-read", "clipboard-write"] });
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

describe("Inspect", () => {
  test("labels the components", async () => {
    await identifier().fill("https://u@example.com:8443/a?b#c");
    expect(await page.locator(".part code").allTextContents()).toEqual([
      "https",
      "u",
      "example.com",
      "8443",
      "/a",
      "b",
      "c",
    ]);
    expect(await page.locator(".part small").allTextContents()).toEqual(
      "scheme userinfo host port path query fragment".split(" "),
    );
  });

  test("underlines a problem, and fixes it from the keyboard", async () => {
    await identifier().fill("https://example.com/a|b");
    expect(await page.locator("mark").allTextContents()).toEqual(["|"]);
    await page.getByRole("button", { name: "Write %7C" }).press("Enter");
    expect(await identifier().inputValue()).toBe("https://example.com/a%7Cb");
    expect(await card("Problems").textContent()).toContain("None");
  });

  test.each([
    ["Messy URL", "Normalisation", "drop-default-port"],
    ["Japanese IRI", "Forms", "%E3%83%95"],
    ["mailto", "The scheme's fields", '"R&D"'],
    ["gopher", "The scheme's fields", '"cats"'],
    ["Look-alike host", "Problems", "look-alike-host"],
  ])("the example %s shows under %s", async (example, name, expected) => {
    await click(example);
    expect(await card(name).textContent()).toContain(expected);
  });

  test("makes the standards' disagreements stand out", async () => {
    await click("Backslash before @");
    expect(await page.locator("td.differs code").allTextContents()).toEqual(
      expect.arrayContaining(["a.example", "b.example"]),
    );
  });

  test("can be shared by its address", async () => {
    await identifier().fill("a b#c&d=é");
    await page.getByLabel("Standard", { exact: false }).first().selectOption("leiri");
    const address = page.url();
    await page.goto(PAGE);
    await page.goto(address);
    await page.reload();
    expect(await identifier().inputValue()).toBe("a b#c&d=é");
    expect(await card("Forms").textContent()).toContain("a%20b#c&d=%C3%A9");
  });
});

describe("Clean", () => {
  test("loses no row of a list", async () => {
    const rows = ["https://example.com/a b", "https://example.com/a c", "s3://bucket/key", "N/A"];
    await click("Clean");
    await text().fill([...rows, "https://example.com/a%20b"].join("\n"));
    expect(await card("Result: 4").locator("pre").textContent()).toBe(rows.join("\n"));
  });

  test("groups duplicates with their reasons, and copies the result", async () => {
    await click("Clean");
    await text().fill("See https://example.com/a?utm_id=1.\nHTTPS://example.com/a#x\nexample.org");
    expect(await page.locator(".duplicate small").allTextContents()).toEqual([
      "drop-tracking-params, lowercase-scheme, drop-fragment",
    ]);
    await click("Copy");
    expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(
      "https://example.com/a?utm_id=1\nhttps://example.org/\n",
    );
    await page.getByLabel("Rules").selectOption("none");
    expect(await card("Duplicates: 0").count()).toBe(1);
  });
});

test.each([
  '<img src=x onerror="document.title=1"><script>document.title=1</script>',
  'https://example.com/"><img/src=x>?<b>#</code><i>',
  "mailto:a@example.com?subject=%3Cimg%20src=x%3E",
  "javascript:document.title=1",
])("markup stays text: %s", async (markup) => {
  await identifier().fill(markup);
  await click("Clean");
  await text().fill(markup);
  expect(await page.locator("main :is(img, script, a, i)").count()).toBe(0);
  expect(await page.title()).toBe("urikit playground");
  expect(await page.locator("#inspection").textContent()).toMatch(/img|document\.title/);
});

test("fits a phone, in both views", async () => {
  await page.setViewportSize({ width: 360, height: 740 });
  for (const view of ["Inspect", "Clean"]) {
    await click(view);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  }
});

test("follows the dark colour scheme", async () => {
  const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  const light = await background();
  await page.emulateMedia({ colorScheme: "dark" });
  expect(await background()).not.toBe(light);
});
