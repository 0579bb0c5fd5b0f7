import { parse } from "urikit";
import { crawl, dedupe as crawlDedupe, loose } from "urikit/crawl";
import { count, dedupe, diff, filter, keyOf, readList, Seen } from "urikit/lists";
import { describe, expect, it } from "vitest";

const SITE = "https://example.com";

describe("by", () => {
  const url = "HTTPS://www.Shop.example.co.uk:8443/2024-05-01/item/42/v2?b=1&a=%0A&b=2#top";
  const origin = "https://www.shop.example.co.uk:8443";

  it.each([
    ["surt", "uk,co,example,shop:8443)/2024-05-01/item/42/v2?a=%0a&b=1&b=2"],
    ["host", "www.shop.example.co.uk"],
    ["site", "example.co.uk"],
    ["path", `${origin}/2024-05-01/item/42/v2`],
    ["params", `${origin}/2024-05-01/item/42/v2?a&b`],
    ["pattern", `${origin}/{date}/item/{number}/v2?a&b`],
    ["{site} {query:a}{query:c}", "example.co.uk \\u000A"],
  ])("%s", (by, key) => expect(keyOf(url, { by })).toBe(key));

  it.each([
    ["site", "http://0x7f.1/", "127.0.0.1"],
    ["site", "https://github.io/a", "github.io"],
    ["host", "https://doi.org/10.1000/1", "doi.org"],
    ["host", "mailto:a@example.com", "mailto:a@example.com"],
    ["pattern", "tel:112", "tel:112"],
    ["pattern", `${SITE}/550E8400-e29b-41d4-a716-446655440000/${"0f".repeat(10)}/face`, `${SITE}/{uuid}/{hex}/face`],
  ])("%s of %s", (by, input, key) => expect(keyOf(input, { by })).toBe(key));

  it("applies after the rules", () => {
    expect(keyOf("http://www.example.com/?utm_id=1&q=", { by: "params", rules: loose })).toBe(`${SITE}/?q`);
  });

  it("is refused if unknown", () => expect(() => keyOf(SITE, { by: "hots" })).toThrow('"host"'));
});

it("Seen holds what was added, and nothing invalid", () => {
  const seen = new Seen({ rules: crawl });
  const answers = [
    seen.has(SITE),
    seen.add(SITE),
    seen.add(new URL(`${SITE}/#a`)),
    seen.has(parse(SITE)),
    seen.add("N/A"),
    seen.has("N/A"),
  ];
  expect([answers, seen.size]).toEqual([[false, true, false, true, false, false], 1]);
});

describe("dedupe on records", () => {
  const pages = [
    { id: 1, link: `${SITE}/a#long`, views: "5" },
    { id: 2, link: "N/A" },
    { id: 3, link: `${SITE}/b`, views: 1 },
    { id: 4, link: `${SITE}/a`, views: "1,200.5" },
    { id: 5, link: `${SITE}/a#x`, views: "" },
    { id: 6 },
  ];
  const idsOf = (options) =>
    [...dedupe(pages, { url: ({ link }) => link, rules: crawl, ...options })].map(({ id }) => id);

  it.each([
    [{}, [1, 2, 3, 6]],
    [{ max: 2, invalid: "drop" }, [1, 3, 4]],
    [{ prefer: "last" }, [5, 2, 3, 6]],
    [{ prefer: "shortest" }, [4, 2, 3, 6]],
    [{ prefer: "max:views" }, [4, 2, 3, 6]],
    [{ prefer: "min:views" }, [1, 2, 3, 6]],
    [{ prefer: "shortest", max: 2 }, [5, 2, 3, 4, 6]],
    [{ by: "site", invalid: "drop" }, [1]],
  ])("with %j", (options, ids) => expect(idsOf(options)).toEqual(ids));

  it("says why each was merged", () => {
    const merges = [];
    idsOf({ by: "host", onMerge: ({ id }, { into, rules }) => merges.push(`${id} ${into.id} ${rules}`) });
    expect(merges).toEqual(["3 1 same-host", "4 1 drop-fragment", "5 1 drop-fragment"]);
  });

  it.each([dedupe, crawlDedupe, filter])("refuses objects that it cannot look into", (job) => {
    expect(() => [...job(pages)]).toThrow(/option url/);
  });
});

describe("diff", () => {
  const [earlier, later] = [
    [`${SITE}/a`, "old?", `${SITE}/b`],
    [`${SITE}/c`, `${SITE}/b#1`, "new?", `${SITE}/c#1`, `${SITE}/b`],
  ];

  it.each([
    [undefined, [`${SITE}/c`, "new?"]],
    ["gone", [`${SITE}/a`, "old?"]],
    ["both", [`${SITE}/b#1`]],
  ])("only %s", (only, rows) => expect([...diff(earlier, later, { rules: crawl, only })]).toEqual(rows));

  it("takes rows on one side and strings on the other", async () => {
    const rows = [];
    for await (const { text } of diff(earlier, readList(`n,url\n1,${SITE}/a\n2,${SITE}/d\n`))) rows.push(text);
    expect(rows).toEqual([`2,${SITE}/d`]);
  });
});

describe("count", () => {
  it("gives most first, then by key, with invalid records under the empty key", () => {
    const urls = ["http://b.example/", "N/A", "http://c.example/", "http://a.example/", "http://c.example/x"];
    expect(count(urls, { by: "host" }).map(({ key, count }) => `${count} ${key}`)).toEqual([
      "2 c.example",
      "1 ",
      "1 a.example",
      "1 b.example",
    ]);
    expect(count(urls, { by: "host", top: 2, invalid: "drop" }).map(({ key }) => key)).toEqual([
      "c.example",
      "a.example",
    ]);
  });

  const sumOf = (...cells) => count(cells, { url: () => SITE, sum: "0" })[0].sum;

  it.each([
    ["1,234,567", 1234567],
    ["1.234.567,5", 1234567.5],
    ["1\u202F234,5", 1234.5],
    ["1'234.5", 1234.5],
    ["12,34,567", 1234567],
    ["0.125", 0.125],
    ["1,5", 1.5],
    ["$1,200.50", 1200.5],
    ["-3 €", -3],
    ["(12)", -12],
    ["−12.5%", -12.5],
    ["1.2E+05", 120000],
    [" - ", null],
  ])("reads %j", (cell, value) => expect(sumOf([cell])).toBe(value));

  it("reads a doubtful cell as those before it, and adds without noise", () => {
    expect([sumOf(["1,5"], ["1.000"]), sumOf(["0.1"], ["0.2"])]).toEqual([1001.5, 0.3]);
    expect([sumOf(...Array(1000).fill(["0.10"])), sumOf(["0.1"], ["0.2"], ["-0.3"])]).toEqual([100, 0]);
  });

  it.each([
    [[["1,234"]], /"1,234".* may be 1234 or 1.234/],
    [[["1.5"], ["1,234"], ["2,5"]], /record 3: "2,5".*decimal comma/],
  ])("names %j", (cells, message) => expect(() => sumOf(...cells)).toThrow(message));

  it.each(["n/a", "1,23,4", "10% 200", "00:01:30"])("leaves %j out and says so, as the command does", (cell) => {
    const told = [];
    const onInvalid = (record, { code, message }) => told.push([record, code, message]);
    expect(count([[cell], ["2"]], { url: () => SITE, sum: "0", onInvalid })).toEqual([
      { key: `${SITE}/`, count: 2, sum: 2 },
    ]);
    expect(told).toEqual([
      [[cell], "not-a-number", expect.stringContaining(`"${cell}" in the column "0" is not a number`)],
    ]);
  });
});

it("refuses a column that no record has", () => {
  const [pages, url] = [[{ link: SITE, views: 1 }], ({ link }) => link];
  expect(() => count(pages, { url, sum: "veiws" })).toThrow('no record has the column "veiws"');
  expect(() => [...dedupe(pages, { url, prefer: "max:veiws" })]).toThrow('no record has the column "veiws"');
});

it("diff compares invalid identifiers by their text", () => {
  expect([...diff(["N/A"], ["N/A", "none"])]).toEqual(["none"]);
});

describe("filter", () => {
  it.each([
    [{ scope: "example.com,Ann" }, "is not a host"],
    [{ scope: "example.com;" }, "is not a host"],
    [{ scope: "!example.com" }, "is not a host"],
    [{ prefix: "https://example.com/*/a" }, "only its end may be *"],
    [{ site: "blog.example.com" }, "a host of example.com"],
    [{ scheme: "https", rules: loose }, "under the rule force-https"],
  ])("refuses %j, which would not match what it seems to", (options, message) => {
    expect(() => filter([], options)).toThrow(message);
  });

  const meets = (url, conditions) => [...filter([url], conditions)].length === 1;

  it.each([
    [
      { host: "example.com" },
      ["http://EXAMPLE.com.:8080/", "ssh://Example.COM/"],
      [
        "http://notexample.com/",
        "http://example.com.evil.example/",
        "http://a.example.com/",
        "http://example.com@evil.example/",
        "mailto:a@example.com",
      ],
    ],
    [
      { host: ["*.BÜCHER.example", "a*z.example"] },
      ["http://a.b.xn--bcher-kva.example/", "http://abz.example/"],
      ["http://bücher.example/"],
    ],
    [{ host: "xn--bcher-kva.example", standard: "rfc3987" }, ["http://Bücher.example/"], []],
    [{ host: ["[::1]", "127.0.0.1"] }, ["http://[0::1]/", "http://2130706433/"], []],
    [{ site: "www.example.co.uk" }, ["http://example.co.uk/", "http://a.b.example.co.uk/"], ["http://other.co.uk/"]],
    [{ site: "github.io" }, ["https://github.io/"], ["https://a.github.io/"]],
    [{ prefix: "HTTPS://Example.com:443/é/" }, [`${SITE}/x/../%c3%a9/a`], [`${SITE}/éa`, "http://example.com/é/"]],
    [{ prefix: SITE }, [`${SITE}?a`], [`${SITE}.evil.example/`, `${SITE}:8443/`]],
    [
      { prefix: "example.com/docs/", rules: loose },
      ["http://www.example.com/docs/", `${SITE}/docs/a`],
      [`${SITE}/docs-old`],
    ],
    [{ prefix: "com,example)/a" }, ["http://www.example.com/A/b"], ["http://b.example.com/a"]],
    [
      { prefix: ["com,example", "+http://(org,example,www,)/a"] },
      [SITE, "http://a.example.com/", "https://www.example.org/ab"],
      ["http://examples.com/", "http://example.org/a"],
    ],
    [{ prefix: "urn:isbn:" }, ["URN:ISBN:0451450523"], ["urn:issn:1"]],
    [
      { scope: ["# ours", "example.com", "docs.example.org # docs", "example.net/a/", "example.net/a/b", ""] },
      ["http://a.example.com/", "http://docs.example.org/", "https://example.net/a/c"],
      ["http://a.docs.example.org/", "http://example.net/b"],
    ],
    [{ scope: [] }, [], [SITE]],
    [
      { scope: '"example.com"\r\nhttps://*.example.org/*\nexample.net/a/*' },
      [SITE, "http://a.example.org/b", "http://example.net/a/b"],
      ["http://example.org/", "http://example.net/b"],
    ],
    [{ host: "büch*.example" }, ["http://xn--bcher-kva.example/"], ["http://buch.example/"]],
    [{ host: "www.example.com", rules: loose }, ["http://www.example.com/"], ["http://a.example.com/"]],
    [{ host: "*.example.com", rules: loose }, ["http://www.example.com/", "http://a.example.com/"], []],
    [{ prefix: "com,example,www)/" }, ["http://www.example.com/a"], []],
    [{ public: true }, [`${SITE}/a\\b`], ["http://example.com\\@127.0.0.1/", "http://a.onion/"]],
    [
      { scheme: ["HTTPS", "mailto:"], ext: [".PDF", "tar.gz"] },
      [`${SITE}/a.Pdf?b`, `${SITE}/a.tar.gz`],
      ["http://example.com/a.pdf", `${SITE}/a.pdf/b`, `${SITE}/?a.pdf`, "https://a.pdf/"],
    ],
    [{ match: [/\/A$/gi, "b=\\d"] }, [`${SITE}/%61`, `${SITE}/a`, `${SITE}/?b=1`], [`${SITE}/b`]],
    [
      { public: true },
      [SITE, "http://8.8.8.8/", "http://[2606:4700::1]/", "http://[::ffff:8.8.8.8]/"],
      [
        "ftp://example.com/",
        "http://LOCALHOST./",
        "http://a.localhost/",
        "http://printer.local/",
        "http://intranet/",
        "http://0x7f.1/",
        "http://２１３０７０６４３３/",
        "http://0/",
        "http://169.254.1.1/",
        "http://100.64.0.1/",
        "http://192.0.2.1/",
        "http://[::]/",
        "http://[fd00::1]/",
        "http://[::ffff:10.0.0.1]/",
        "http://[64:ff9b::7f00:1]/",
        "http://[2002:c0a8:101::]/",
        "http://[::127.0.0.1]/",
      ],
    ],
    [{ public: true, standard: "rfc3986" }, [], ["http://0x7f.1/", "http://%6cocalhost/", "http:a"]],
    [
      { noTraps: true },
      [`${SITE}/2024/01/01/a`, `${SITE}/a/b/a`],
      [
        `${SITE}/x/a/b/a/b/y`,
        `${SITE}/a/a/a`,
        `${SITE}/?${"a".repeat(2048)}`,
        `${SITE}/${[...Array(21).keys()].join("/")}`,
      ],
    ],
  ])("%j", (conditions, kept, dropped) => {
    expect([...kept, ...dropped].filter((url) => meets(url, conditions))).toEqual(kept);
    expect([...filter([...kept, ...dropped], { ...conditions, invert: true })]).toEqual(dropped);
  });

  it("lets an invalid record meet no condition, unless told to", () => {
    const fates = [
      {},
      { public: true },
      { public: true, invalid: "keep" },
      { public: true, invert: true },
      { invalid: "drop" },
    ];
    expect(fates.map((options) => meets("http://127.0.0.1:x/", options))).toEqual([true, false, true, true, false]);
  });

  it.each([
    { host: "https://example.com" },
    { host: ".example.com" },
    { site: "*.example.com" },
    { match: "(" },
    { scope: "a b" },
  ])("refuses %j", (conditions) => {
    expect(() => meets(SITE, conditions)).toThrow(expect.objectContaining({ code: "wrong-option" }));
  });
});
