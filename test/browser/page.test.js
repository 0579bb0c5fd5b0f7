// What holds for both views of the playground.
import axe from "axe-core";
import { describe, expect, test } from "vitest";
import { click, identifier, notices, page, paste } from "./page.js";
import { COLOR_SCHEMES } from "./support.js";

/** Between them, these bring out every kind of card and notice. */
const VIEWS = {
  Inspect: () => identifier().fill("http://a.example\\@b.example/a b?c[]=1"),
  "Inspect, of a letter": () => identifier().fill(`mailto:a@xn--80ak6aa92e.com?cc=b&body=${"a%0D%0Ab".repeat(80)}#c`),
  async Clean() {
    await paste(
      `https://example.com/a b\t1\nhttps://example.com/a%20b\t2\nN/A\t3\nhttps://example.com/${"c".repeat(300)}\t4`,
    );
    await page.getByText("What each rule does").click();
    await click("Overview");
    await page.locator("iframe").waitFor();
  },
};

describe.each(Object.keys(VIEWS))("%s", (view) => {
  test.each(COLOR_SCHEMES)("has nothing that axe-core finds, in the %s scheme", async (colorScheme) => {
    await page.emulateMedia({ colorScheme });
    await VIEWS[view]();
    await page.evaluate(axe.source);
    const { violations, passes } = await page.evaluate(() => globalThis.axe.run());
    expect(violations.map(({ id, nodes }) => [id, nodes.map(({ html }) => html)])).toEqual([]);
    expect(passes.map(({ id }) => id)).toContain("color-contrast");
  });

  test("shows an error that is thrown, in place of the last result", async () => {
    await VIEWS[view]();
    await page.evaluate(() => {
      Map.groupBy = Object.groupBy = () => {
        throw new Error("broken");
      };
    });
    await (view === "Clean" ? paste("a:b c") : identifier().fill("a:b c"));
    expect(await notices()).toEqual(["This is a fault of urikit, not of your input: Error: broken"]);
    expect(await page.locator("section:visible").count()).toBe(0);
  });

  test("fits a phone, with targets for a finger", async () => {
    await page.setViewportSize({ width: 360, height: 740 });
    await VIEWS[view]();
    const [content, room] = await page.locator("html").evaluate((node) => [node.scrollWidth, node.clientWidth]);
    // Firefox's scroll bar takes some of the width.
    expect(room).toBeLessThanOrEqual(360);
    expect(content).toBe(room);
    const sizes = await page
      .locator(":is(button, select, input, summary):visible")
      .evaluateAll((nodes) => nodes.map(({ offsetWidth, offsetHeight }) => Math.min(offsetWidth, offsetHeight)));
    expect(sizes.length).toBeGreaterThan(8);
    expect(Math.min(...sizes)).toBeGreaterThanOrEqual(44);
  });
});

test.each([
  '<img src=x onerror="document.title=1"><script>document.title=1</script>',
  'https://example.com/"><img/src=x>?<b>#</code><i>',
  "mailto:a@example.com?subject=%3Cimg%20src=x%3E",
  "javascript:document.title=1",
])("markup stays text: %s", async (markup) => {
  await identifier().fill(markup);
  await paste(markup);
  expect(await page.locator("main :is(img, script, a, i)").count()).toBe(0);
  expect(await page.title()).toBe("urikit playground");
  expect(await page.locator("#inspection").textContent()).toMatch(/img|document\.title/);
});

if (COLOR_SCHEMES.includes("dark"))
  test("follows the dark colour scheme", async () => {
    const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
    await click("Clean");
    const light = await background();
    await page.emulateMedia({ colorScheme: "dark" });
    expect(await background()).not.toBe(light);
  });
