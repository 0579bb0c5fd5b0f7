import { clean, loose } from "urikit/crawl";
import { describe, expect, test } from "vitest";
import { describeShared, readText } from "../support/shared.js";
import { choose, copied, drop, lines, numbered, printedFor, summary } from "./cleaning.js";
import { button, card, click, copiedBy, downloadedBy, notices, page, paste, select, text } from "./page.js";
import { PAGE } from "./support.js";

describe("a paste", () => {
  test("of a table keeps every row, and flags the one without a URL", async () => {
    const table = lines(
      "Name\tURL",
      "Report\thttps://example.com/Annual Report 2024.pdf",
      "Old\thttps://example.com/Annual Report 2023.pdf",
      "Missing\tN/A",
    );
    await paste(table);
    expect(await copied()).toBe(table);
    expect(await summary()).toBe(
      "Read as a table with tabs. 3 rows: 3 kept, 0 merged, 1 invalid and kept, 2 to check.",
    );
    expect(await card("Invalid rows: 1").textContent()).toContain("line 4Missing\tN/Athis is not a full URL");
    expect(await card("To check: 2").textContent()).toContain("2024.pdfits spaces are taken for part of the URL");
  });

  test("does not glue a URL to the next cell", async () => {
    const table = lines("https://example.com/item/1\t23", "https://example.com/item/12\t3");
    await paste(table);
    expect(await copied()).toBe(table);
  });

  test("of chat lines that start with a link gives the links, and lists the other lines", async () => {
    await paste(lines("https://example.com/a, have a look!", "thanks", "https://example.com/b is good too"));
    expect(await copied()).toBe(lines("https://example.com/a", "https://example.com/b"));
    expect(await summary()).toBe("Read as prose. 2 links: 2 kept, 0 merged, 1 line gave no link, 1 to check.");
    expect(await card("Lines that gave no link").getByRole("listitem").allTextContents()).toEqual(["line 2thanks"]);
  });

  test("can be read another way", async () => {
    const chat = lines("https://example.com/a, have a look!");
    await paste(chat);
    await choose("Read as", "lines");
    expect(await copied()).toBe(chat);
    expect(await card("Invalid rows: 1").textContent()).toContain("looks like a sentence");
  });

  test("of two URLs on a line is an invalid row", async () => {
    await paste(`${A},${B}`);
    expect(await copied()).toBe(lines(`${A},${B}`));
    expect(await card("Invalid rows: 1").textContent()).toContain("more than one URL");
  });

  test.each([
    [
      "a list",
      lines(
        "https://example.com/a b",
        "https://example.com/a c",
        "s3://bucket/key",
        "N/A",
        "https://example.com/a%20b",
      ),
    ],
    ["a list", lines("https://example.com/Annual Report 2024.pdf", "https://example.com/My Big Files/")],
    ["a list", lines("example.com/a", "www.example.org")],
    [
      "XML",
      "<urlset><url><loc>https://example.com/?b&amp;a</loc></url><url><loc>https://example.com/?a&amp;b</loc></url></urlset>",
    ],
    ["a table (CSV)", 'Title,URL\r\n"Hello, world",HTTP://example.com/\r\nAgain,http://example.com/#x\r\nNone,\r\n'],
    ["a table (CSV)", lines("Page title,Where", "Home page,https://example.com/", "About us,https://example.com/a")],
    ["a table (JSON Lines)", '[{"url": "HTTP://example.com/"}, {"url": "http://example.com/"}, {"n": 1}]'],
    ["prose", lines("Hi all, look", "https://example.com/a, nice", "https://example.com/b, wow")],
    ["prose", lines("- [A page](https://example.com/a)", "- <https://example.com/a#x>")],
    ["prose", lines("詳細はhttps://example.com/aを見て", "https://example.com/a https://example.com/b")],
  ])("is read as %s, and gives what the command gives: %j", async (reading, content) => {
    await paste(content);
    expect(await summary()).toContain(`Read as ${reading}.`);
    for (const output of ["rows", "normal", "urls", "normal-urls"]) {
      await choose("Of each group", output);
      expect(await copied()).toBe(await printedFor(content));
    }
  });

  const [A, B, C] = ["a", "b", "c"].map((path) => `https://example.com/${path}`);

  test.each([
    ["prose", "a chat", lines("Ann  10:02", A, "Bob  10:03", B, "Ann  10:05", A)],
    ["prose", "a letter", lines("Hi Bob,", "Here they are:", A, B, C, `> see ${B}`, "Ann")],
    ["prose", "a list that is half sentences", lines(A, `see ${B} too`, C, `and ${A} again`, B)],
    ["prose", "URLs with a comma after each", lines(`${A},`, `${B},`, A)],
    ["prose", "Markdown links", lines(`[a](${A})`, `[b](${B})`)],
    ["prose", "a Markdown table", lines("| Name | URL |", "|---|---|", `| a | [a](${A}) |`)],
    ["prose", "Markdown that starts with HTML", lines(`<p><img src="${A}"></p>`, `See [b](${B}).`)],
    ["prose", "words that start with a tag", lines(`<b>Hi</b> see ${A}`)],
    ["a list", "a title and a URL", lines("Links for Monday", A)],
    ["a list", "comments", lines("# my list", A, `# was ${C}`, B)],
    ["a list", "gaps", lines(A, "no link", B, "no link", C)],
  ])("is read as %s if it is %s", async (reading, _, content) => {
    await paste(content);
    expect(await summary()).toContain(`Read as ${reading}.`);
    expect(await copied()).toBe(await printedFor(content));
  });

  test.each([
    [`${A}?urls=${B},${C}`, "may be several"],
    [lines(`"${A}`, `${B}"`, C, A), "its last character"],
    [lines(`${A} 200`, `${B} 404`), "its spaces"],
    ["- https://example.com/Annual Report 2024.pdf", "end at a space"],
    ["https://example.com/?q=red running shoes", "end at a space"],
    [lines(`<a href="${A}?x&amp;y">a</a>`, B), "may stand for &"],
    [`get s3://bucket/key and ${A}`, "another URL"],
  ])("that may be misread is counted and listed: %j", async (content, reason) => {
    await paste(content);
    expect(await summary()).toContain("to check");
    expect(await card("To check").textContent()).toContain(reason);
  });

  test("of HTML says that links in its text are not taken", async () => {
    await paste(`<p><a href="${A}">A</a> or ${B}</p>`);
    expect(await copied()).toBe(lines(A));
    expect((await notices())[0]).toContain("read it as prose");
  });

  test.each([
    lines("example.com", "EXAMPLE.com/", "https://example.com", "//example.org/é", "example.net:8080", "N/A"),
    lines("Company\tWebsite", "Acme\texample.com", "Beta\texample.org", "Acme Ltd\thttps://example.com/"),
    lines("example.com,x", "example.com/b,y", "example.com/,z", "example.com/d,link"),
  ])("of bare domains can count as https: %j", async (content) => {
    await paste(content);
    await choose("Bare domains", "https");
    for (const output of ["rows", "normal", "urls", "normal-urls"]) {
      await choose("Of each group", output);
      expect(await copied()).toBe(await printedFor(content));
    }
    expect(await page.locator("#command").textContent()).toContain("--default-scheme https");
  });

  test("is advised in the page's terms, not the command's", async () => {
    await paste(`${A}\t1`);
    expect((await notices())[0]).toContain("see “Column”");
    await paste(lines(`${A}?ll=1,2`, `${A}?ll=1,3`));
    expect((await notices())[0]).toContain("read it as a table");
  });

  test("that cannot be read says why, and offers no result", async () => {
    await paste(lines("url,link", "https://example.com/a,https://example.com/b"));
    expect((await notices())[0]).toContain("more than one column");
    expect(await button("Copy").isDisabled()).toBe(true);
    await page.getByLabel("Column").fill("link");
    await choose("Of each group", "urls");
    expect(await copied()).toBe(lines("https://example.com/b"));
  });
});

describeShared("a real list", () => {
  test("gives what the command gives", async () => {
    const list = readText("corpus/web-crawl.txt");
    await paste(list);
    expect(await copied()).toBe(await printedFor(list));
  });
});

describe("merges", () => {
  test("have the command's reason", async () => {
    await paste(lines("https://Example.com/a?utm_campaign=x", "https://example.com/a?utm_campaign=x"));
    expect(await page.locator(".duplicate .reason").allTextContents()).toEqual(["lowercase-host"]);
  });

  test("follow the preset, and keep the first spelling unless normal forms are asked for", async () => {
    const list = lines("HTTPS://example.com/a?utm_id=1", "https://example.com/a#x");
    await paste(list);
    expect(await copied()).toBe(lines("HTTPS://example.com/a?utm_id=1"));
    await choose("Of each group", "normal");
    expect(await copied()).toBe(lines("https://example.com/a"));
    await choose("Of each group", "rows");
    await choose("Rules", "none");
    expect(await copied()).toBe(list);
  });

  test.each([
    ["clean", clean],
    ["loose", loose],
  ])("under %s have a line for each rule", async (preset, rules) => {
    await click("Clean");
    await choose("Rules", preset);
    expect(await page.locator("#rules dt").allTextContents()).toEqual(rules.map(({ name }) => name));
    expect(await page.locator("#rules dd").allTextContents()).not.toContain("");
    expect(await page.locator("#preset-does").textContent()).toContain("crawl");
  });
});

describe("20,000 lines", () => {
  const list = lines(...numbered(19_999), "N/A");

  test("have their counts, Copy and Download on the first screen, and the last invalid row flagged", async () => {
    await paste(list);
    for (const node of [page.locator("#summary"), button("Copy"), button("Download")])
      expect((await node.boundingBox()).y).toBeLessThan(500);
    expect(await card("Invalid rows: 1").textContent()).toContain("line 20,000");
    const { name, bytes } = await downloadedBy("Download");
    expect([name, bytes.toString()]).toEqual(["cleaned.txt", list]);
  });

  test("are not worked on while a key is handled, and Copy waits for the new result", async () => {
    await paste(list);
    const isUntouched = await text().evaluate((node) => {
      const result = document.querySelector("#cleaning").lastChild;
      node.value += "https://example.org/";
      node.dispatchEvent(new Event("input"));
      document.querySelector("#copy-result").click();
      return result.isConnected;
    });
    expect(isUntouched).toBe(true);
    await page.getByText("Copied 20,001 rows").waitFor();
  });

  test("show more of a long list on request", async () => {
    await paste(lines(...numbered(20_000).map((url, at) => (at < 70 ? `/${at}` : url))));
    await click("Show more (20 left)");
    expect(await card("Invalid rows: 70").getByRole("listitem").count()).toBe(70);
  });
});

describe("a dropped file", () => {
  const table = lines("Name;URL", "Café;https://example.com/", "Bar;HTTPS://example.com/");

  test("is read as the command reads it, and leaves the text as it was", async () => {
    await paste("https://example.org/mine");
    await click("Inspect");
    const bytes = Buffer.from(`\uFEFF${table}`, "utf16le");
    await drop("export.csv", bytes);
    expect(await copied()).toBe(lines("Name;URL", "Café;https://example.com/"));
    expect(await copied()).toBe(await printedFor(bytes, "export.csv"));
    await click("Close the file");
    expect(await copied()).toBe(lines("https://example.org/mine"));
  });

  test("is closed by a link that has a text", async () => {
    await drop("export.csv", Buffer.from(table));
    await page.goto(`${PAGE}#view=clean&text=a:b`);
    await text().waitFor();
    expect(await copied()).toBe(lines("a:b"));
  });

  test("in another charset cannot be copied or edited until that is named", async () => {
    await drop("export.csv", Buffer.from(table, "latin1"));
    expect(await notices()).toEqual([expect.stringContaining("Line 2 is not UTF-8. Download keeps its bytes.")]);
    expect(await button("Copy").isDisabled()).toBe(true);
    await choose("Of each group", "normal");
    expect(await notices()).toEqual(["line 2 is not UTF-8; choose the file's charset"]);
    await choose("Charset", "windows-1252");
    expect(await copied()).toContain("Café");
  });
});

describe("the text", () => {
  test("of 2 MB is back after a reload", async () => {
    const list = lines(...numbered(48_000));
    await paste("https://example.org/earlier");
    await paste(list);
    await page.reload();
    expect(list.length).toBeGreaterThan(2e6);
    expect(await text().inputValue()).toBe(list);
  });

  test("that the browser cannot keep is said to be so, and no earlier one comes back", async () => {
    await paste("https://example.org/earlier");
    await choose("Rules", "none");
    await paste(`https://example.com/${"a".repeat(6e6)}`);
    await page.getByText("a reload would lose it").waitFor();
    await page.reload();
    expect(await text().inputValue()).toBe("");
  });

  test("of an old link is read, and does not replace the user's own", async () => {
    await paste("a:mine");
    await choose("Rules", "none");
    await page.goto(`${PAGE}#view=clean&preset=loose&output=unknown&text=a:theirs`);
    await expect.poll(() => select("Rules").inputValue()).toBe("loose");
    expect(await select("Of each group").inputValue()).toBe("rows");
    await choose("Rules", "clean");
    await page.reload();
    expect(await text().inputValue()).toBe("a:theirs");
    await page.goBack();
    await expect.poll(() => text().inputValue()).toBe("a:mine");
  });

  test("stays out of the address until it is shared", async () => {
    await paste("https://me:hunter2@example.com/");
    await choose("Rules", "loose");
    expect(page.url()).toBe(`${PAGE}#view=clean&preset=loose&output=rows`);
    const link = await copiedBy("Share");
    await page.evaluate(() => sessionStorage.clear());
    await page.goto("about:blank");
    await page.goto(link);
    expect(await text().inputValue()).toBe("https://me:hunter2@example.com/");
  });
});
