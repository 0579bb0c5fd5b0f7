// The conditions of `filter` that come from files: blocklists, robots.txt and long scopes.
import fc from "fast-check";
import { clean, loose } from "urikit/crawl";
import { filter } from "urikit/lists";
import { describe, expect, it } from "vitest";
import { describeShared, readLines, readText } from "../support/shared.js";

const SITE = "https://example.com";
const kept = (urls, options) => [...filter(urls, options)];

function notesOf(urls, options) {
  const notes = [];
  kept(urls, { ...options, onNote: (note) => notes.push(note) });
  return notes;
}

function reasonsOf(urls, options) {
  const reasons = [];
  kept(urls, { ...options, onDrop: (_, reason) => reasons.push(reason) });
  return reasons;
}

describe("block", () => {
  it.each([
    "example.com",
    "EXAMPLE.com.  # ours",
    "example.com#ours",
    '"example.com"',
    ".example.com",
    "*.example.com",
    "0.0.0.0 example.com",
    "127.0.0.1\tnas  example.com example.net#ours",
    ":: example.com",
    "||example.com^",
    "||example.com^$all",
    "||example.com^$doc,important",
    "! Title\nexample.com",
    "\uFEFF# a\r\rexample.com\r",
  ])("reads %j as a host and all below it", (block) => {
    const others = ["https://notexample.com/", "https://example.com.example/", "https://example.org/example.com"];
    const urls = [SITE, "http://u@a.b.EXAMPLE.com.:8080/a", "ftp://example.com/", ...others];
    expect(kept(urls, { block })).toEqual(others);
    expect(notesOf([], { block })).toEqual([]);
  });

  it.each([
    ["bücher.example", ["http://xn--bcher-kva.example/", "http://a.BÜCHER.example/"], ["http://bucher.example/"]],
    ["192.0.2.1\n2001:db8::1", ["http://0xc0000201/", "http://[2001:db8:0::1]/"], ["http://192.0.2.10/"]],
    ["*.zip\n||mov^", ["http://a.zip/", "http://a.mov/"], [`${SITE}/a.zip`]],
    ["127.0.0.1 localhost\nfe80::1%lo0 localhost\n0.0.0.0 0.0.0.0", [], ["http://localhost/", "http://0.0.0.0/"]],
    [
      "example.com/é?a=1",
      [`${SITE}/%c3%a9?a=1&b`, "http://u:p@www.example.com:8080/é?a=1"],
      [SITE, `${SITE}/é`, `${SITE}/É?a=1`],
    ],
    [`${SITE}/a*`, [`${SITE}/ab`, "http://example.com/a"], ["https://www.example.com/a", `${SITE}/A`]],
    [
      "http://192.0.2.1:81/a\nexample.com:81",
      ["http://192.0.2.1:81/a", `${SITE}:81/b`],
      ["http://192.0.2.1/a", `${SITE}:810/`],
    ],
    [`${SITE}/#/a`, [`${SITE}/#/a`], [SITE]],
    ["||example.com/Ads/", [`${SITE}/ads/a`, "http://a.example.com/ADS/"], [`${SITE}/ads`]],
    [
      "||example.com^\n@@||a.example.com^\n@@||example.com/ok\n||b.a.example.com^$important",
      [SITE, "https://b.a.example.com/"],
      ["https://c.a.example.com/", `${SITE}/ok`],
    ],
  ])("%j", (block, dropped, others) => {
    expect(kept([...dropped, ...others], { block })).toEqual(others);
  });

  it.each([
    ["example.com##.advert", "changes a page"],
    ["example.com#@#div > a #b", "changes a page"],
    ["example.com,example.net#?#a:has(b)", "changes a page"],
    ["example.com$$script", "changes a page"],
    ["||example.com^$third-party", "option"],
    ["||example.com^$doc,domain=example.net", "option"],
    ["||example.com^$badfilter", "option"],
    ["@@||blocked.example.org^$script", "option"],
    ["||example.com", "pattern"],
    ["||example.com/a^", "pattern"],
    ["||exam*.com^", "pattern"],
    ["|https://example.com/", "pattern"],
    ["example.com^", "pattern"],
    ["example.com/a$script", "pattern"],
    ["example.com/a\n! Title", "pattern"],
    [".example.com\n[Adblock Plus 2.0]", "pattern"],
    ["/example\\.com/", "not a host"],
    ["exam*.com", "a * inside"],
    ["192.0.2.0/24", "range"],
    ["192.0.2.7 example.com", "real address"],
    ["com", "without a dot"],
    ["0.0.0.0 com", "without a dot"],
    ["address=/example.com/0.0.0.0", "not a host"],
    ["example.com,malware", "not a host"],
    ["example.com/a\tmalware", "not a host"],
  ])("leaves out %j, and says so", (line, reason) => {
    const block = { name: "list.txt", text: `blocked.example.org\n${line}` };
    const urls = [`${SITE}/a`, "http://192.0.2.0/24"];
    expect(kept([...urls, "http://blocked.example.org/"], { block })).toEqual(urls);
    const message = expect.stringContaining(reason);
    expect(notesOf([], { block })).toEqual([
      { file: "list.txt", line: 2, column: 1, code: "entries-left-out", message },
    ]);
  });

  it.each(["<!DOCTYPE html>\nexample.com", "404: Not Found", "User-agent: *\nDisallow: /a", "||example.com^$image"])(
    "refuses %j, which would block nothing",
    (block) => expect(() => kept([], { block })).toThrow(expect.objectContaining({ code: "unreadable" })),
  );

  it("notes a list that is empty", () => {
    expect(notesOf([], { block: "# none yet\n" })).toMatchObject([{ code: "no-entries" }]);
  });

  it("tests a row before the rules and after them, and leaves its entries as they are", () => {
    const urls = [
      "https://www.example.com/",
      "https://example.org/index.php",
      "https://example.org/a",
      "https://a.example.com/",
    ];
    expect(kept(urls, { block: ["www.example.com", "example.org/index.php"], rules: loose })).toEqual(urls.slice(2));
    const wrapped = `https://www.google.com/url?q=${SITE}/`;
    for (const block of ["example.com", "google.com"]) expect(kept([wrapped], { block, rules: clean })).toEqual([]);
  });

  it("names the file and the line, far into long files", () => {
    const text = (end) => Array.from({ length: 20_000 }, (_, index) => `h${index + 1}.${end}\r\n`).join("");
    const block = ["com", "org"].map((name) => ({ name, text: text(name) }));
    expect(reasonsOf(["http://h20000.com/", "http://h1.org/", "http://a.h19999.org/"], { block })).toEqual([
      "--block: com:20000",
      "--block: org:1",
      "--block: org:19999",
    ]);
  });
});

describeShared("the blocklists of the Université Toulouse Capitole", () => {
  it.each(["ut1-blog.domains", "ut1-games.urls"])("%s blocks each of its entries, and nothing is left out", (name) => {
    const block = readText(`exports/${name}`);
    const urls = readLines(`exports/${name}`).map(
      (line) => `https://${/^[\d.]+(?:\/|$)/.test(line) ? "" : "www."}${line}`,
    );
    expect(kept([...urls, SITE], { block, invalid: "keep" })).toEqual([SITE]);
    expect(notesOf([], { block })).toEqual([]);
  });
});

it("the index of hosts and prefixes answers as a search through all entries does", () => {
  const host = fc
    .array(fc.constantFrom("a", "b", "ab"), { maxLength: 2 })
    .map((labels) => [...labels, "example.com"].join("."));
  const path = fc.string({ unit: fc.constantFrom("a", "b", "/"), maxLength: 7 }).map((text) => `/${text}`);
  const pairs = fc.array(fc.tuple(host, path), { maxLength: 60, size: "max" });
  const property = fc.property(pairs, pairs, (entries, rows) => {
    const lines = entries.map((entry) => entry.join(""));
    const urls = rows.map((row) => `https://${row.join("")}`);
    const within = (isOn) =>
      urls.filter((_, row) =>
        entries.some(([host, path]) => isOn(rows[row][0], host) && rows[row][1].startsWith(path)),
      );
    expect(kept(urls, { scope: lines })).toEqual(within((own, host) => own === host));
    expect(kept(urls, { block: lines, invert: true })).toEqual(within((own, host) => `.${own}`.endsWith(`.${host}`)));
  });
  fc.assert(property, { numRuns: 300, seed: 27 });
});

describe("robots", () => {
  const robots = "User-agent: *\nDisallow: /*?utm_\nDisallow: /docs/\nAllow: /docs/open\n";

  it("judges a row before the rules", () => {
    const urls = [`${SITE}/a?utm_source=x`, `${SITE}/docs/`, `${SITE}/docs`, `${SITE}/a`];
    expect(kept(urls, { robots, rules: loose })).toEqual(urls.slice(2));
  });

  it("gives the deciding line, also of a row that it allows", () => {
    const urls = [`${SITE}/docs/a`, `${SITE}/docs/open`, SITE];
    const options = { robots: { name: "r.txt", text: robots } };
    expect(reasonsOf(urls, options)).toEqual(["--robots: r.txt:3: Disallow: /docs/"]);
    expect(reasonsOf(urls, { ...options, invert: true })).toEqual([
      "--invert: it meets every condition; --robots: r.txt:4: Allow: /docs/open",
      "--invert: it meets every condition",
    ]);
  });

  it.each([
    ["https://www.example.com/", { rules: loose }],
    ["https://example.com:8443/", {}],
    ["https://example.com.evil.example/docs/", {}],
    ["https://example.org/", { invert: true }],
  ])("refuses %s as a second host", (url, options) => {
    expect(() => kept([`${SITE}/docs/`, url], { robots, ...options })).toThrow(/^<records>:2:1: this row is on /);
  });

  it("takes any spelling of one host, rows without a host, and hosts that another condition drops", () => {
    const urls = [`${SITE}/a`, "HTTP://u@EXAMPLE.com.:80/a", "mailto:a@example.org", "android-app://org.example/docs/"];
    expect(kept(urls, { robots })).toEqual(urls);
    expect(kept(["https://example.org/", SITE], { robots, host: "example.com" })).toEqual([SITE]);
  });

  it("applies each file to its host, and notes the first host that has none", () => {
    const closed = "User-agent: *\nDisallow: /";
    const files = [
      { host: "EXAMPLE.com", text: robots },
      { host: "http://bücher.example:81/robots.txt", text: closed },
    ];
    const urls = [`${SITE}/a`, "https://www.example.com/docs/", "http://xn--bcher-kva.example/"];
    const all = [...urls, `${SITE}/docs/`, "http://xn--bcher-kva.example:81/"];
    expect(kept(all, { robots: files })).toEqual(urls);
    expect(notesOf(all, { robots: files })).toMatchObject([{ line: 2, code: "no-robots" }]);
    expect(kept(urls.slice(0, 2), { robots: [...files, closed] })).toEqual([urls[0]]);
  });

  it("notes a file that is empty", () => {
    expect(notesOf([SITE], { robots: "" })).toMatchObject([{ code: "no-entries" }]);
  });

  it("notes the lines that do not do what they seem to", () => {
    const text = `Disallow: /a\nUser agent: b\nUser-agent: *\nDisallow /c\nAllow: d\nAllow: /é\n${"#".repeat(512_000)}`;
    const notes = notesOf([], { robots: Buffer.from(text, "latin1") });
    expect(notes.map(({ line }) => line)).toEqual([1, 2, 5, 6, 7]);
    expect(notes[1]).toMatchObject({ code: "robots-line", message: expect.stringContaining("1 more") });
  });

  it.each([
    [{ robots: "<html>" }, "HTML"],
    [{ robots: '{"error": "not found"}' }, "not a robots.txt"],
    [{ robots: [robots, robots] }, "two files without a host"],
    [{ robots: { host: "*.example.com", text: robots } }, "is not a host"],
    [{ robots, agent: "Mozilla/5.0 (compatible; Googlebot/2.1)" }, "product token"],
    [{ agent: "Googlebot" }, "needs `robots`"],
  ])("refuses %j", (options, message) => {
    expect(() => kept([], options)).toThrow(message);
  });
});
