import { describe, expect, test } from "vitest";
import { button, card, click, copiedBy, identifier, notices, page, select } from "./page.js";
import { PAGE } from "./support.js";

const verdict = () => page.locator('#verdict[role="status"]').textContent();
const expectIdentifier = (value) => expect.poll(() => identifier().inputValue()).toBe(value);

test("labels the components", async () => {
  await identifier().fill("https://u@example.com:8443/a?b#c");
  expect(await page.locator(".part code").allTextContents()).toEqual("https u example.com 8443 /a b c".split(" "));
  expect(await page.locator(".part small").allTextContents()).toEqual(
    "scheme userinfo host port path query fragment".split(" "),
  );
});

test.each([
  ["Messy URL", "Normalisation", "drop-default-port"],
  ["Japanese IRI", "Forms", "%E3%83%95"],
  ["Look-alike host", "Problems", "look-alike-host"],
])("the example %s shows under %s", async (example, name, expected) => {
  await click(example);
  expect(await card(name).textContent()).toContain(expected);
});

describe("Back", () => {
  const MINE = "https://example.com/my own|page";

  test.each(["Clean", "gopher", "Write %7C", "Fix all"])("brings back what was typed before %s", async (step) => {
    await identifier().fill(MINE);
    await click(step);
    await page.goBack();
    await expectIdentifier(MINE);
    expect(await identifier().isVisible()).toBe(true);
  });

  test("is not needed for Undo, which never leaves the page", async () => {
    await identifier().fill(MINE);
    await click("mailto");
    await click("Undo");
    await expectIdentifier(MINE);
    await button("Undo").click({ force: true });
    expect(page.url()).toContain(PAGE);
  });
});

describe("fixes", () => {
  test("underlines a problem, and fixes it from the keyboard", async () => {
    await identifier().fill("https://example.com/a|b");
    expect(await page.locator("mark").allTextContents()).toEqual(["|"]);
    await button("Write %7C").press("Enter");
    expect(await identifier().inputValue()).toBe("https://example.com/a%7Cb");
    expect(await verdict()).toBe("Valid under URL Standard, with 0 problems.");
    expect(await page.evaluate(() => document.activeElement.ariaLabel)).toBe("Problems");
  });

  test("keep the page where it is, and the focus on the next fix", async () => {
    await identifier().fill(`https://example.com/${"a|b^".repeat(9)}`);
    const fix = button("Write %7C").nth(6);
    await fix.focus();
    const scrolled = await page.evaluate(() => scrollY);
    await fix.press("Enter");
    expect(scrolled).toBeGreaterThan(0);
    expect(await page.evaluate(() => [scrollY, document.activeElement.textContent])).toEqual([scrolled, "Write %5E"]);
  });

  test("says that problems are left out, and fixes those too", async () => {
    await identifier().fill(`https://example.com/${"a|".repeat(300)}`);
    expect(await card("Problems").textContent()).toContain("first 20 of at least 100 problems");
    await click("Fix all");
    expect(await identifier().inputValue()).toBe(`https://example.com/${"a%7C".repeat(300)}`);
  });
});

describe("at the top", () => {
  test.each(["http://a.example\\@b.example/", "http://0x7f.1/", "http:a.example"])(
    "says that the standards disagree on the host of %s",
    async (input) => {
      await identifier().fill(input);
      expect((await notices())[0]).toContain("disagree on the host");
    },
  );

  test.each(["HTTP://Bücher.Example/a b", "http://[::ABCD]/", "mailto:a@example.com", "file://localhost/a"])(
    "has no warning for %s",
    async (input) => {
      await identifier().fill(input);
      expect(await notices()).toEqual([]);
    },
  );

  test("says when a fix would send a browser elsewhere", async () => {
    await click("Backslash before @");
    await select("Standard").selectOption("rfc3986");
    expect((await notices())[1]).toMatch(/where a browser goes: from http:\/\/a\.example\/.* to .*@b\.example\//);
  });
});

describe("standards", () => {
  test("are shown by title, with what they dispute", async () => {
    await click("Backslash before @");
    expect(await page.locator("td.differs code").allTextContents()).toEqual(
      expect.arrayContaining(["a.example", "b.example"]),
    );
    expect(await page.getByRole("rowheader").first().textContent()).toBe("URL Standard");
  });

  test("keep the disputed columns in view at 1280 px", async () => {
    await identifier().fill(
      `HTTP://a.example\\@b.example:80/${"p".repeat(300)}?${"q".repeat(300)}'#${"f".repeat(300)}\``,
    );
    const edges = await page
      .locator("td.differs")
      .evaluateAll((cells) => cells.map((td) => td.getBoundingClientRect().right));
    expect(edges.length).toBeGreaterThan(10);
    expect(Math.max(...edges)).toBeLessThan(1280);
  });

  test("may be named by an alias in the address", async () => {
    await page.goto(`${PAGE}#standard=xlink-1.1&identifier=a+b`);
    expect(await select("Standard").inputValue()).toBe("xlink-1.1");
    expect(await verdict()).toMatch(/^Valid under xlink-1.1: Legacy extended IRI/);
  });

  test("are not guessed where the address names none that is known", async () => {
    await page.goto(`${PAGE}#standard=rfc9999&identifier=a:b`);
    expect(await notices()).toEqual(["The address names no known standard: rfc9999."]);
  });
});

test("shows fields as text, and says that they follow the scheme", async () => {
  await click("mailto");
  expect(await card("fields").locator("code").allTextContents()).toEqual([
    "mailto",
    "desk+billing@Example.com",
    "lead@example.com",
    "R&D",
  ]);
  expect(await card("fields").textContent()).toContain("whichever standard is chosen");
  await click("gopher");
  expect(await card("fields").locator("code").allTextContents()).toContain("cats");
});

test("offers the URI and Punycode forms of an IRI under RFC 3986, to copy", async () => {
  await identifier().fill("https://bücher.example/é");
  await select("Standard").selectOption("rfc3986");
  expect(await copiedBy("Copy the URI form")).toBe("https://b%C3%BCcher.example/%C3%A9");
  expect(await copiedBy("Copy the Punycode form")).toBe("https://xn--bcher-kva.example/%C3%A9");
});

test("does not repeat the URI form as the Punycode form", async () => {
  await identifier().fill("https://bücher.example/");
  expect(await card("Forms").locator("dt").allTextContents()).toEqual(["URI", "IRI", "display"]);
});

test("cuts long input short on the page, and copies it whole", async () => {
  const long = `https://example.com/${"a".repeat(100_000)}`;
  await identifier().fill(long);
  await card("Components").getByRole("button", { name: "Show the other 99,601 characters" }).waitFor();
  expect((await page.locator("#inspection").textContent()).length).toBeLessThan(10_000);
  expect(await copiedBy("Copy the URI form")).toBe(long);
});

describe("the address", () => {
  test("shares the input and the standard", async () => {
    await identifier().fill("a b#c&d=é");
    await select("Standard").selectOption("leiri");
    const address = page.url();
    await page.goto("about:blank");
    await page.goto(address);
    expect(await identifier().inputValue()).toBe("a b#c&d=é");
    expect(await card("Forms").textContent()).toContain("a%20b#c&d=%C3%A9");
  });

  test("gets a password only by Share, though a reload keeps it", async () => {
    await identifier().fill("https://me:hunter2@example.com/");
    await select("Standard").selectOption("rfc3986");
    await page.reload();
    expect(await identifier().inputValue()).toBe("https://me:hunter2@example.com/");
    expect(page.url()).not.toContain("hunter2");
    expect(await copiedBy("Share")).toContain("hunter2");
  });
});
