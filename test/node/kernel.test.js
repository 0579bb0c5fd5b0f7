import fc from "fast-check";
import { crawl } from "urikit/crawl";
import { describe, expect, it } from "vitest";
import { PortableEngine } from "../../dist/lists/engine.js";
import { dedupeJob } from "../../dist/lists/jobs/dedupe.js";
import { diffJob } from "../../dist/lists/jobs/diff.js";
import { filterJob } from "../../dist/lists/jobs/filter.js";
import { eachInTurn } from "../../dist/lists/keys/key-block.js";
import { keyerFor } from "../../dist/lists/keys/spec.js";
import { Pipeline } from "../../dist/lists/pipeline.js";
import { RowWriter } from "../../dist/lists/writer.js";
import { SESSION_PARAMS, TRACKING_PARAMS } from "../../dist/meaning/rules/crawl-params.js";
import { Kernel } from "../../dist/node/kernel.js";
import { RULED, WRAPPED } from "../rules/samples.js";
import { SHARED } from "../rules/shared-links.js";
import { absoluteUrl, forAll, host, mutated, SETTINGS, webUrl } from "../support/arbitraries.js";
import { describeShared, readText } from "../support/shared.js";
import { messyUrls } from "./jobs.js";
import { jsonOrigin, keysAgree, LINES, SETUPS, splitsAgree, TABLES, tableOrigin } from "./kernel.js";

const words = (text) => text.trim().split(/\s+/);
const oneOf = (...choices) => fc.constantFrom(...choices.flat());
const concat = (...parts) => fc.tuple(...parts).map((texts) => texts.join(""));
const runOf = (unit, maxLength, separator = "") => fc.array(unit, { maxLength }).map((units) => units.join(separator));
const sample = (arbitrary) => fc.sample(arbitrary, SETTINGS);
const setups = (...names) => names.map((name) => SETUPS.get(name));
const range = (count) => [...Array(count).keys()];

/** Each of the first texts followed by each of the next, and so on. */
const product = (...lists) => lists.reduce((starts, ends) => starts.flatMap((start) => ends.map((end) => start + end)));

/** A test proves nothing if the kernel has declined nearly all of its rows. */
async function expectAgreement(rows, { origin, under, encoding, least = 0.05 } = {}) {
  const counts = await keysAgree(Buffer.from(`${rows.join("\n")}\n`, encoding), origin, under);
  expect(counts.taken / counts.rows).toBeGreaterThan(least);
}

const FEW = setups("no rules", "normal forms", "crawl", "clean", "rfc3986", "rfc3987 with idna");

describe("the kernel keys a row as the keyer does, or declines it", () => {
  it("on URLs that are nearly normal", async () => {
    const hosted = host.map((name) => `http://${name}/`);
    const ruled = mutated(oneOf(RULED, WRAPPED));
    await expectAgreement([...sample(fc.oneof(webUrl, mutated(webUrl), hosted, absoluteUrl, ruled)), ...RULED]);
  });

  it("on the platforms' links", async () => {
    await expectAgreement([...SHARED, ...sample(mutated(oneOf(SHARED)))]);
  });

  it("on schemes, hosts and ports", async () => {
    const hosts =
      words(`a A.Com a.1 a.0x a.0xg 1.a a..b .a a. -a.b- a~b a_b xn--a.com a.XN--P1AI xn--.a ab--c.a u@a a%41
      localhost a.${"b".repeat(15)} a.${"b".repeat(16)} ${"a".repeat(64)}.b ${"a.".repeat(130)}b`);
    const ports = ["", ...words(": :0 :80 :080 :443 :8080 :65535 :65536 :4294967376 :8a")];
    await expectAgreement(product(["http://", "HTTPS://"], hosts, ports, ["", "/"]));
    await expectAgreement(
      product(words("http httpS hTTp httpx ftp"), words(":// :/ :/// :\\\\ ://a"), ["", "a", "a?", "a#"]),
    );
  });

  it("on dot segments, also escaped or after backslashes", async () => {
    const segments = product(["/", "\\"], ["", ...words("a . .. ... .a %2e %2E%2e .%2E %252e")]);
    await expectAgreement(product(["http://h/x"], segments, segments, segments, ["", "?/.."]), { under: FEW });
  });

  it("on queries that rules act on", async () => {
    const names =
      words(`a b ab A a+ a+b %61 ref_x z az b[] b%5B%5D b[0] b_ b| b%7C b' b" é ~ %7E amp;a amp a;utm_id utm_id
      UTM_x %75tm_a utm _GA sid cfid cftoken mkt_tok asp.net_sessionid mtm_ from page`);
    const pair = concat(oneOf(names, ""), oneOf("", "=", "=1", "=a=b", "=1;b=2", "=unsubscribe", `=${"a".repeat(32)}`));
    const start = oneOf(words("https://example.com/? http://www.example.com/shop/? http://a.org?"));
    await expectAgreement(sample(concat(start, runOf(pair, 4, "&"), oneOf("", "", "#", "#a", "#!a", "#/|", "#%21"))));
  });

  it("on every parameter of crawl, with its conditions", async () => {
    const names = [...TRACKING_PARAMS, ...SESSION_PARAMS].flatMap(({ name }) => [
      name,
      name.toUpperCase(),
      name.slice(0, -1),
    ]);
    const tokens = product(
      ["="],
      [19, 20, 31, 32, 33, 128, 129].flatMap((n) => ["F", "g", "-"].map((c) => c.padEnd(n, "1"))),
    );
    const pairs = product(names, ["", "x", "1"], ["", "=", "=1;a", ...tokens]);
    const beside = product(names, ["=1&"], words("CFTOKEN=2 cfid a=EmailWebView a=1 & b&a"));
    await expectAgreement(product(["http://h/?"], [...pairs, ...beside]), { under: setups("crawl"), least: 0.7 });
  });

  it("on queries of about as many pairs as it has room for, and URLs about as long", async () => {
    const queries = [255, 256, 257].map((count) =>
      range(count)
        .map((n) => `${(n * 37) % 101}[=${n}`)
        .join("&"),
    );
    const long = [16_370, 16_374, 16_375].flatMap((length) => ["|", '"', "&", "a"].map((unit) => unit.repeat(length)));
    await expectAgreement(product(["http://h/?"], [...queries, ...long]), { under: FEW });
  });

  it("on marks in the path, DOIs and sealed links", async () => {
    const hosts = words("example.com doi.org DX.doi.org www.DOI.org:80 xdoi.org urldefense.com URLdefense.us");
    const paths =
      words(`/10.1/A%2f /a;jsessionid=1 /;JSESSIONID=1/b /;%6Asessionid=1 /;jsessionid /(S(${"a".repeat(24)}))/b
      /(%53(${"a".repeat(24)}))/b /v3/__http://a/ /v3/%5F_a /a/../v3/__a /V3/__a /;jsessionid=1/..`);
    await expectAgreement(product(["https://"], hosts, paths, ["", "?b&utm_a&a#c"]));
  });

  it("on what loose and clean act on", async () => {
    const hosts =
      words(`example.com WWW.example.com www.www.example.com www.com www.co.jp www.www.co.jp www.a.ck www.github.io
      www.example.com:80 www.example.com:443 www.youtu.be www.a"b.com www.${"a".repeat(60)}.com www.${"a.".repeat(130)}com`);
    const segments = [
      "",
      ...words("/ /a /index.html /Default.ASPX /index.htmlx /xindex.php /index%2Ephp /%28 /%20 /a: /.."),
    ];
    const rows = product(["http://", "https://"], hosts, segments, segments, ["", "?%20", "?a=%2C#%28"]);
    const under = [...SETUPS.values()].filter(({ name }) => /loose|clean|site|only/.test(name));
    await expectAgreement(rows, { under, least: 0.5 });
  });

  it("on a second URL in the row", async () => {
    const before = ["", ...' ,;|"<>、，；=/\\?#&(1\u00A0\u3000', "=a", ",a"];
    const second = words("http://b HTTPS://b ftp://b x://b ://b http:/b www.b mailto:b");
    await expectAgreement(product(words("http://a http://a/ http://a/?u=http://c"), before, second), { under: FEW });
  });

  it("on stray percent signs, spaces, and what a host may hold besides letters", async () => {
    const unit = oneOf(
      [..."%%% 4af.,;!?#&=/\\\"'{`+$é"],
      words("%34 %25 %2e /.. ,http: :// www. utm_a sid= ;jsessionid="),
    );
    await expectAgreement(
      sample(concat(oneOf(words("http://a http://a.b/ HTTP://a/?")), runOf(unit, 6), oneOf("", "b/"))),
    );
  });

  it("for every byte and escape in every component", async () => {
    const hex = (byte) => `%${byte.toString(16).padStart(2, "0")}`;
    const units = range(256).flatMap((byte) => [String.fromCharCode(byte), hex(byte), hex(byte).toUpperCase()]);
    const places = words("$/ a$ a.$/ a:$ h/$ h/$/ h/.$/a h/%$0 h/%4$ h/?$ h/?b&$=1&a h/?a=$ h/#$ h/#a$a");
    const urls = units.flatMap((unit) => places.map((place) => `http://${place.split("$").join(unit)}`));
    await expectAgreement(urls, {
      encoding: "latin1",
      under: [...FEW, ...setups("idna", "level syntax", "dropParams")],
    });
  });

  it("on either side of the end of a vector and of a stride", async () => {
    const runs = range(135).map((length) => "a".repeat(length));
    const units = [...'A|"\\?#é😀 %', "%7e", "%2f", "/./", "/..", "&utm_a", ";jsessionid=1", ",http://b"];
    await expectAgreement(product(words("http://a http://h/ http://h/? http://h/#"), runs, units), { under: FEW });
  });

  it("for every code point", async () => {
    // Many to a URL, but one alone where the kernel may decline it.
    const textOf = (first, count) => String.fromCodePoint(...range(count).map((index) => first + index));
    const few = [...range(0x3080).map((index) => 0x80 + index), ...range(0x300).map((index) => 0xfd00 + index)];
    const many = range(0x1100).map((index) => textOf(256 * index, 256));
    await expectAgreement(product(["http://h/"], many), { under: setups("no rules"), least: 0.99 });
    await expectAgreement(
      few.flatMap((point) => product(words("http://h/ http://h/? http://h/#"), [textOf(point, 1)])),
      { under: setups("normal forms"), least: 0.99 },
    );
  });

  it("on bytes that are not UTF-8", async () => {
    const edges = [..."a\x80\x8F\x90\x9F\xA0\xBF\xC0", ""];
    const firsts = [..."\x80\xC0\xC1\xC2\xDF\xE0\xED\xEF\xF0\xF4\xF5\xF8\xFF"];
    await expectAgreement(product(["http://h/"], firsts, edges, edges, edges), {
      encoding: "latin1",
      under: FEW,
      least: 0.01,
    });
  });
});

describeShared("the kernel", () => {
  it.each([
    ["web-crawl.txt", 0.98],
    ["iri-dbpedia.txt.gz", 0.99],
  ])("takes nearly all of %s", async (name, least) => {
    const rows = readText(`corpus/${name}`).split("\n", 30_000);
    await expectAgreement(rows, { under: setups("no rules", "crawl"), least });
  });
});

describe("the kernel reads records as their syntax does", () => {
  const piece = oneOf([...',,;\t""\r\n\n a\xE9'], "\r\n", '""', "a".repeat(15), "a".repeat(61));

  it("cutting lines, CSV and TSV at the same places, on the same lines", () => {
    forAll(runOf(piece, 30), oneOf(LINES, LINES, TABLES), splitsAgree);
  });

  it("when there are more than a block has rows", () => {
    for (const origin of [LINES, ...TABLES]) splitsAgree("a\r\n\n".repeat(5000), origin);
  });

  it.each(TABLES)("finding the identifier's cell in $layout", async (origin) => {
    const url = oneOf("http://a/", '"http://a/,;\t"', '"http://a/""b"', '"http://a/"b', 'http://a/"', " http://a/");
    const cell = fc.oneof(url, oneOf("http://a/B"), oneOf("", " ", '""', '"a\nb"', '"a\nb"c', '"a""b"', "\xE9"));
    const rows = sample(runOf(cell, 4, origin.layout.delimiter ?? ","));
    await expectAgreement(rows, { origin, encoding: "latin1", under: setups("no rules") });
  });

  it.each([[["url"]], [["a", "url"]], [["a", "0"]], [["é"]]])("finding the member %j in JSON", async (path) => {
    const name = oneOf(path, path, words("url URL a A 0 ur urls \\u0075rl"), "").map((text) => `"${text}"`);
    const url = concat(
      oneOf('"http://a/', '"http:\\/\\/b\\/', '"\\u0068ttp://c/'),
      oneOf(words('x x é \\u00e9 \\u20AC \\ud83d\\ude00 \\ud83d \\" \\\\ \\u005c \\n \\u0020 \\u0000 \\x \\u12'), ""),
      oneOf('"'),
    );
    const other = oneOf(
      words('true false null 0 -0.5e+3 1E2 "" [] {} [1,[{}]] 1 2 01 1. - .5 1e tru nulls [1,] {"a"}'),
    );
    const objectOf = (value) => runOf(concat(name, oneOf(":", " : "), value), 3, ", ").map((members) => `{${members}}`);
    const inner = objectOf(fc.oneof(url, url, url, other));
    const line = objectOf(
      fc.oneof(url, url, other, inner, inner, concat(oneOf("["), fc.oneof(url, inner), oneOf("]"))),
    );
    const deep = [30, 31, 32, 33, 5000].map(
      (depth) => `{"url":"http://a/","b":${"[".repeat(depth)}1${"]".repeat(depth)}}`,
    );
    // The path leads to a URL here, unless a member on either side has the same name.
    const before = runOf(concat(name, oneOf(":"), fc.oneof(url, other, inner), oneOf(",")), 1);
    const after = runOf(concat(oneOf(","), name, oneOf(":"), fc.oneof(url, other, inner)), 1);
    const found = path.reduceRight(
      (value, step) => concat(oneOf("{"), before, oneOf(`"${step}":`), value, after, oneOf("}")),
      url,
    );
    const rows = [...[line, found, mutated(found)].flatMap(sample), ...deep];
    await expectAgreement(rows, { origin: jsonOrigin(...path), under: setups("no rules"), least: 0.03 });
  });
});

describe("the kernel selects and gathers as the portable engine does", () => {
  const urls = [...messyUrls(3000), "", " ", "http://a/|", "N/A", "N/A"];
  const lists = [
    [LINES, urls],
    [tableOrigin(",", 1, 2), urls.map((url, n) => `${n},${url}`)],
    [jsonOrigin("url"), urls.map((url) => JSON.stringify({ url }).replaceAll("/é", "\\/\\u00e9"))],
  ];
  const turns = { take() {}, pass() {} };

  async function outputOf(tools, origin, rows, lineEnd) {
    const { engine } = tools;
    const pipeline = new Pipeline(tools);
    const [block] = engine.blocks;
    engine.clear();
    engine.begin(origin.layout);
    for (const isEarlier of [true, false]) {
      const part = { origin, holds: "records", isEarlier, lineEnd };
      block.clear();
      Object.assign(block, { origin, nextLine: 1 });
      block.write(`${rows.slice(0, isEarlier ? 500 : undefined).join("\n")}\n`);
      engine.split(block, true);
      await pipeline.key(block, part);
      pipeline.group(block, part, turns);
    }
    return [Buffer.from(block.output).toString(), block.keptRows, block.outLines, block.rows, block.invalidRows];
  }

  it.each([
    [{}, "\n"],
    [{ isInPlace: true, invalid: "drop" }, "\r\n"],
    [{ urls: true }, "\n"],
    [{ result: "normal" }, "\r"],
    [{ result: "key", urls: true }, "\n"],
    [{ result: "normal", addColumn: "normal" }, "\r\n"],
    [{ json: true }, "\n"],
  ])("for a writer with %j", async (settings, lineEnd) => {
    const keyer = await keyerFor({ rules: crawl });
    const kernel = Kernel.create(keyer, 1);
    const writer = new RowWriter(settings, keyer.context);
    for (const job of [dedupeJob({ max: 2 }), diffJob({ only: "both" }), filterJob({ hasConditions: false })]) {
      const tools = { keyer, each: eachInTurn, needs: job.needs, job, writer, budget: Number.POSITIVE_INFINITY };
      for (const [origin, rows] of lists)
        expect(await outputOf({ ...tools, engine: kernel }, origin, rows, lineEnd)).toEqual(
          await outputOf({ ...tools, engine: new PortableEngine() }, origin, rows, lineEnd),
        );
    }
  });
});
