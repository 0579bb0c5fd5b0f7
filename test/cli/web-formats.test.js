import { describe, expect, it } from "vitest";
import { file, lines, succeeded, urikit } from "./support.js";

const SITE = "https://example.com";
const refused = (message) => ({ status: 2, stdout: "", stderr: expect.stringMatching(message) });
const urls = (input, ...flags) => urikit(["dedupe", "--urls", "--base", SITE, ...flags], input);

describe("an access log", () => {
  const line = (start, target = "/a") => `${start} [10/Oct/2024:13:55:36 +0000] "GET ${target} HTTP/1.1" 200 5\n`;

  it.each([
    ["example.org:443 192.0.2.1 - -", "https://example.org/a"],
    ["example.org:80 192.0.2.1 - -", "https://example.org/a"],
    ["example.org:8443 192.0.2.1 - -", "https://example.org:8443/a"],
    ["wiki:80 192.0.2.1 - -", "https://wiki/a"],
    ["example.org 192.0.2.1 - Ann Lee", "https://example.org/a"],
    ["example.org - - -", "https://example.org/a"],
    ["dsl-7.example.net - Ann Lee", `${SITE}/a`],
    ["dsl-7.example.net - Ann van der Lee", `${SITE}/a`],
    ['dsl-7.example.net - ""', `${SITE}/a`],
  ])("finds the site of %s", (start, url) => {
    expect(urls(line(start), "--format", "log")).toEqual(succeeded(url));
  });

  it("reads the escapes of controls and of a backslash", () => {
    const log = ["/a\\tb\\n\\r\\v\\bc", "/a\\\\tb", "/a/tb"].map((target) => line("192.0.2.1 - -", target));
    expect(urls(log.join(""))).toEqual(succeeded(`${SITE}/a%09b%0A%0D%0B%08c`, `${SITE}/a%5Ctb`, `${SITE}/a/tb`));
  });

  it("writes a virtual host's target back as a path", () => {
    const start = "example.org:8443 192.0.2.1 - -";
    expect(urikit(["normalize", "--base", SITE], line(start, "/a/../b")).stdout).toBe(line(start, "/b"));
  });
});

describe("XML", () => {
  it("resolves a relative xml:base against --base", () => {
    const entries = [2024, 2025].map((year) => `<entry xml:base="${year}/"><link href="post"/></entry>`);
    expect(urls(`<feed xml:base="/blog/">${entries.join("")}</feed>`)).toEqual(
      succeeded(`${SITE}/blog/2024/post`, `${SITE}/blog/2025/post`),
    );
  });

  it.each([
    "<Error><Code>AccessDenied</Code></Error>",
    `<rdf:RDF><rdf:Description rdf:about="${SITE}"/></rdf:RDF>`,
    `<feed><product><link>${SITE}</link></product></feed>`,
    `<urlset><loc>${SITE}</loc></urlset>`,
  ])("is refused if it is no list: %s", (xml) => {
    expect(urikit(["dedupe", file("other.xml", xml)])).toEqual(refused(/is not a sitemap, a feed or OPML/));
  });

  it.each([
    ["sitemap.xml", "", []],
    ["feed.rss", "\n", []],
    ["download", "", ["--format", "xml"]],
  ])("is not an empty file: %s", (name, content, flags) => {
    const stderr = expect.stringContaining(`${name}: this file is empty`);
    expect(urikit(["dedupe", ...flags, file(name, content)])).toEqual({ status: 2, stdout: "", stderr });
  });

  it.each(["<urlset/>", "<rss><channel/></rss>", "<feed><title>T</title></feed>"])("may be empty: %s", (xml) => {
    expect(urikit(["dedupe", file("empty.xml", xml)])).toEqual(succeeded());
  });

  it("says that a sitemap index lists no pages", () => {
    expect(urls(`<sitemapindex><sitemap><loc>${SITE}/1.xml</loc></sitemap></sitemapindex>`)).toEqual({
      ...succeeded(`${SITE}/1.xml`),
      stderr: expect.stringMatching(/sitemap-index: .*sitemaps and no pages/),
    });
  });
});

describe("a page", () => {
  it.each(["sitemap.xml", "feed.rss", "urls.json"])("is refused under the name %s, unless --format asks", (name) => {
    file(name, `<!doctype html><h1>Not found</h1><a href="${SITE}/">Home</a>`);
    expect(urikit(["dedupe", name])).toEqual(refused(/is an HTML page/));
    expect(urikit(["dedupe", "--format", "html", name])).toEqual(succeeded(`${SITE}/`));
  });

  it("without links is refused where nothing says that a page is meant", () => {
    const page = "<html><h1>502 Bad Gateway</h1></html>";
    expect(urls(page)).toEqual(refused(/HTML page without links/));
    expect(urikit(["dedupe", file("page.html", page)])).toEqual(succeeded());
  });

  it("has its queries in its own charset", () => {
    const page = `<a href="/s?q=&eacute;"></a><a href="${SITE}/t?q=&eacute;"></a>`;
    expect(urls(page, "--encoding", "windows-1252")).toEqual(succeeded(`${SITE}/s?q=%E9`, `${SITE}/t?q=%E9`));
    expect(urls(`\uFEFF${page}`, "--encoding", "windows-1252")).toEqual(
      succeeded(`${SITE}/s?q=%C3%A9`, `${SITE}/t?q=é`),
    );
  });
});

it.each([8140, 600_000])("a WARC record gives the redirect after a cookie of %i bytes", (length) => {
  const block = `HTTP/1.1 301 Moved\r\nSet-Cookie: ${"x".repeat(length)}\r\nLocation: ${SITE}/target/page\r\n\r\n`;
  const head = lines("WARC/1.1", "WARC-Type: response", `WARC-Target-URI: ${SITE}/`, `Content-Length: ${block.length}`);
  expect(urls(`${head}\n${block}\r\n\r\n`, "--column", "redirect")).toEqual(succeeded(`${SITE}/target/page`));
});
