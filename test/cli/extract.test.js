import { describe, expect, it } from "vitest";
import { file, records, succeeded, urikit } from "./support.js";

const base = ["--base", "https://example.com/"];

describe("extract", () => {
  it("prints the links of standard input, of the kinds asked for", () => {
    const text = "詳細はhttps://example.com/aを見て example.org a@example.net";
    expect(urikit(["extract"], text)).toEqual(
      succeeded("https://example.com/a", "https://example.org/", "mailto:a@example.net"),
    );
    expect(urikit(["extract", "--no-domains", "--no-emails"], text)).toEqual(succeeded("https://example.com/a"));
  });

  it("gives the file, line and column with --json", () => {
    const { stdout } = urikit(["extract", "--json", file("notes.md", "# Notes\r\n[a](https://example.com/a)")]);
    expect(records(stdout)).toEqual([
      { file: "notes.md", line: 2, column: 5, text: "https://example.com/a", href: "https://example.com/a" },
    ]);
  });

  it("feeds dedupe", () => {
    const page = file("page.html", '<a href="/a?utm_source=x"><a href="a"><img src=b.png><a href="javascript:a">');
    const { stdout } = urikit(["extract", page, ...base]);
    expect(urikit(["dedupe", "--preset", "crawl"], stdout)).toMatchObject({
      status: 0,
      stdout: "https://example.com/a?utm_source=x\nhttps://example.com/b.png\n",
    });
  });

  it.each([
    ["latin1", "latin1", "%E9"],
    ["utf-16le", "utf16le", "%C3%A9"],
  ])("encodes the queries of a page in %s as a browser would", (label, nodeName, query) => {
    const page = Buffer.from("<a href=é?é>", nodeName);
    expect(urikit(["extract", "--encoding", label, ...base], page)).toEqual(
      succeeded(`https://example.com/%C3%A9?${query}`),
    );
  });

  it.each([
    [[], 1, "a\n"],
    [["--invalid", "keep"], 0, "a\n"],
    [["--invalid", "drop"], 0, ""],
  ])("notes a link that it cannot resolve, with %j", (flags, status, stdout) => {
    const result = urikit(["extract", "--format", "html", ...flags], "<a href=a>");
    expect(result).toMatchObject({ status, stdout, stderr: expect.stringContaining(":1:9: link-unresolved") });
  });

  it("exits 2 on a missing file", () => {
    expect(urikit(["extract", "missing.txt"])).toMatchObject({ status: 2, stdout: "" });
  });
});

describe("convert --to display", () => {
  it("prints the form for people", () => {
    expect(
      urikit(["convert", "--to", "display", "https://u@xn--e1afmkfd.xn--p1ai/%D0%B0", "https://аррӏе.com/"]),
    ).toEqual(succeeded("https://пример.рф/а", "https://xn--80ak6aa92e.com/"));
  });
});
