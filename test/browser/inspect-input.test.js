// The Inspect view, given what people paste, with the clipboard, keys and clicks.
import { describe, expect, test } from "vitest";
import { button, card, click, identifier, notices, page, pasteInto, select } from "./page.js";
import { BROWSER } from "./support.js";

const enter = (value) => pasteInto(identifier(), value);
const value = () => identifier().inputValue();
const press = (keys) => page.keyboard.press(keys);
const under = (standard) => select("Standard").selectOption(standard);
const fields = () => card("fields").locator("dd code").allTextContents();
const announcement = () => page.locator("#announcement").textContent();

async function openAfresh() {
  const address = await page.evaluate(() => location.href);
  await page.goto("about:blank");
  await page.goto(address);
}

describe("an address that leaves the identifier out", () => {
  test.each([
    ["a secret's name", "https://example.com/search?key=color"],
    ["its length", `https://example.com/${"a".repeat(2000)}`],
  ])("for %s says so when it is opened, and shows no other", async (_, input) => {
    await enter(input);
    await under("rfc3986");
    expect(await notices()).toEqual([]);
    await openAfresh();
    await under("rfc3987");
    await openAfresh();
    expect([await value(), await notices()]).toEqual(["", [expect.stringContaining("holds no identifier")]]);
    await enter("https://example.com/");
    expect(await notices()).toEqual([]);
  });
});

describe("a long text", () => {
  test("in a letter is shown whole, with its lines", async () => {
    const paragraphs = ["a", "b", "c"].map((letter) => `${letter} word`.repeat(35));
    await enter(`mailto:a@example.com?body=${encodeURIComponent(paragraphs.join("\r\n\r\n"))}`);
    expect(await card("fields").locator("dd").last().innerText()).toBe(paragraphs.join("\n\n"));
  });

  test("has a button for its middle, wherever it is cut", async () => {
    const path = `/${"😀a".repeat(300)}`;
    await enter(`https://example.com${path}`);
    await under("rfc3987");
    const shown = page.locator(".path code");
    expect((await shown.textContent()).isWellFormed()).toBe(true);
    await shown.getByRole("button").press("Enter");
    expect(await shown.textContent()).toBe(path);
    expect(await shown.evaluate((node) => node === document.activeElement)).toBe(true);
    await card("Forms").getByRole("button", { name: "Show the other" }).first().click();
    expect(await card("Forms").locator("code").first().textContent()).toBe(`https://example.com${encodeURI(path)}`);
  });
});

describe("undo", () => {
  const MINE = "https://example.com/my own|page";
  const FIXED = "https://example.com/my%20own%7Cpage";

  test("by Ctrl+Z in the field stops at the text before the fix, and can be redone", async () => {
    await enter("https://example.org/older");
    await enter(MINE);
    await click("Fix all");
    await identifier().click();
    for (const _ of ["once", "twice"]) {
      await press("ControlOrMeta+z");
      expect(await value()).toBe(MINE);
    }
    expect(await page.locator("mark").count()).toBe(2);
    await press("ControlOrMeta+Shift+z");
    expect(await value()).toBe(FIXED);
    expect(await button("Undo").isEnabled()).toBe(true);
  });

  test("takes back typing and then each fix, wherever the focus is", async () => {
    await enter(MINE);
    await click("Write %20");
    await click("Write %7C");
    await identifier().press("End");
    await press("s");
    await press("ControlOrMeta+z");
    expect(await value()).toBe(FIXED);
    await button("Share").focus();
    await press("ControlOrMeta+z");
    expect(await value()).toBe("https://example.com/my%20own|page");
    await press("ControlOrMeta+z");
    expect(await value()).toBe(MINE);
  });

  test("takes back a deletion and a paste, and leaves the caret at the change", async () => {
    await enter("a:older");
    await enter("a:bcd");
    for (const keys of ["ArrowLeft", "Backspace", "ControlOrMeta+z", "x"]) await press(keys);
    expect(await value()).toBe("a:bcxd");
    for (const _ of ["typing", "paste"]) await press("ControlOrMeta+z");
    expect(await value()).toBe("a:older");
  });

  test.each(["Fix all", "gopher"])("of %s keeps a standard that was chosen since", async (step) => {
    await enter(MINE);
    await click(step);
    await under("rfc3986");
    await click("Undo");
    expect([await value(), await select("Standard").inputValue()]).toEqual([MINE, "rfc3986"]);
  });

  test("goes on from where Back has led", async () => {
    await enter(MINE);
    await click("Write %20");
    await click("Write %7C");
    await page.goBack();
    await expect.poll(value).toBe("https://example.com/my%20own|page");
    await click("Undo");
    expect(await value()).toBe(MINE);
  });
});

describe("a fix", () => {
  test("under RFC 3986 removes what was copied along with a URL", async () => {
    await under("rfc3986");
    for (const input of [
      "https://example.com ",
      "<https://example.com>",
      '"https://example.com"',
      " “https://example.com”",
    ]) {
      await enter(input);
      await click("Fix all");
      expect([await value(), await announcement()]).toEqual(["https://example.com", "Fixed."]);
      expect(await page.locator("#verdict").textContent()).toMatch(/^Valid/);
    }
  });

  test("that leaves the input invalid says so", async () => {
    await under("rfc3986");
    await enter("https://example.com:port/a b");
    await click("Fix all");
    expect(await announcement()).toBe("Changed, but it is still not valid.");
  });

  // Playwright gives Firefox two single clicks.
  if (BROWSER === "chromium")
    test("is applied once by a double click, and the next by the next click", async () => {
      await enter("https://example.com/a|b|c|d");
      await button("Write %7C").first().dblclick();
      expect(await value()).toBe("https://example.com/a%7Cb|c|d");
      await button("Write %7C").last().click();
      expect(await value()).toBe("https://example.com/a%7Cb|c%7Cd");
    });

  test("is applied once by a key that is held", async () => {
    await enter("https://example.com/a|b|c|d");
    await button("Write %7C").first().focus();
    for (const _ of ["press", "repeat"]) await page.keyboard.down("Enter");
    await page.keyboard.up("Enter");
    expect(await value()).toBe("https://example.com/a%7Cb|c|d");
  });
});

describe("the fields", () => {
  test.each([
    ["mailto:a@example.com?subject=50% off&body=Hi", ["a@example.com", "50% off", "Hi"], "read here as"],
    ["mailto:a@example.com?subject=caf%E9&body=Hi", ["a@example.com", "Hi"], "Left out: subject=caf%E9"],
    ["mailto:ann?subject=a&subject=b&x", ["a"], "Left out: ann"],
    ["<mailto:a@example.com>", ["a@example.com"], "read here as"],
  ])("of %s are those that can be read", async (input, expected, remark) => {
    await enter(input);
    expect(await fields()).toEqual(["mailto", ...expected]);
    expect(await card("fields").textContent()).toContain(remark);
  });

  test("have a name and its value on one line", async () => {
    await enter("mailto:a@example.com?keywords=x");
    expect(await card("fields").getByRole("listitem").last().innerText()).toBe("keywords = x");
  });

  test("say what a # has cut off, under any standard", async () => {
    await enter("mailto:a@example.com?subject=Issue #12&body=x");
    expect(await card("Problems").textContent()).toContain('"#" cuts off');
    await under("rfc3986");
    expect(await card("fields").textContent()).toContain("cuts off #12&body=x");
  });

  test.each([
    ["http://0x7f.1/", "127.0.0.1"],
    ["http://a.example\\@b.example/../c", "a.example"],
  ])("of %s stay as they are when the standard changes", async (input, host) => {
    await enter(input);
    const before = await card("fields").textContent();
    expect(await fields()).toContain(host);
    for (const standard of ["rfc3986", "leiri"]) {
      await under(standard);
      expect(await card("fields").textContent()).toBe(before);
    }
  });
});

test("white space that cannot be seen is named", async () => {
  await enter("https://example.com");
  await press("Space");
  expect(await notices()).toEqual([expect.stringContaining("ends with a space")]);
  await under("leiri");
  expect(await page.locator(".host code").textContent()).toBe("example.com⟨space⟩");
  await enter("https://example.com/a\u00A0b");
  expect(await page.locator(".path code").textContent()).toBe("/a⟨U+00A0⟩b");
});

describe("a host that imitates another", () => {
  const NOTICE = "The host xn--80ak6aa92e.com can pass for another";

  test("has a notice at the top, however it is written", async () => {
    for (const standard of ["whatwg", "rfc3986"]) {
      await under(standard);
      for (const input of ["xn--80ak6aa92e.com/", "аррӏе.com", "<https://аррӏе.com/>", "mailto:a@аррӏе.com"]) {
        await enter(input);
        expect((await notices())[0], input).toContain(NOTICE);
      }
    }
  });

  test("has a caution by the IRI form, which an honest host has not", async () => {
    const iri = card("Forms").locator("dt:text-is('IRI') + dd");
    await enter("https://xn--80ak6aa92e.com/");
    expect((await notices())[0]).toContain(NOTICE);
    expect(await iri.textContent()).toMatch(/аррӏе\.com.*can pass for another/);
    await enter("https://xn--bcher-kva.example/");
    expect([await notices(), await iri.textContent()]).toEqual([[], "https://bücher.example/Copy"]);
  });
});

test.each([
  ["html5-2008", "HTML 5 valid URL, draft of 2008", "https://example.com/é?a=b"],
  ["xmpp-rfc4622", "XMPP IRI of RFC 4622", "xmpp:jiří@example.com?message;body=Hi"],
])("the standard %s can be chosen, and is compared with the others", async (standard, title, input) => {
  await enter(input);
  await under(standard);
  expect(await page.locator("#verdict").textContent()).toContain(`Valid under ${title}`);
  expect(await card("How the standards").textContent()).toContain(title);
});
