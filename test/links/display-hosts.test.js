import { readFileSync } from "node:fs";
import { check, isValid, parse } from "urikit";
import { display } from "urikit/display";
import { describe, expect, it } from "vitest";
import { isAllowed } from "../../dist/meaning/display/identifier-status.js";
import { mixesNumbers } from "../../dist/meaning/display/scripts.js";
import { generate, TABLES } from "../../scripts/generate-display-tables.js";
import { describeShared, readLines, readText, sharedPath } from "../support/shared.js";

const [MIXED, ALIKE] = ["mixed-script-host", "look-alike-host"];
const rowsOf = (table) => Object.entries(table).flatMap(([kind, hosts]) => hosts.split(" ").map((h) => [h, kind]));
const each = (characters, host) => [...characters].map(host).join(" ");

/** What becomes of a host: whether `display` shows it, what `check` says, and whether `strict` takes it. */
function verdictOn(host) {
  const { href } = parse(`https://${host}/`);
  const shown = display(href);
  expect(parse(shown).href).toBe(href);
  return {
    isReadable: !shown.includes("xn--"),
    codes: check(href).map(({ code }) => code),
    passesStrict: isValid(href, { strict: true }),
  };
}

describe("a label", () => {
  it.each(
    rowsOf({
      "Hebrew punctuation": "צה״ל.com צ׳יפס.com ג׳ורג׳.com",
      "its script's own domain": "νου.gr орех.ru орех.ua сор.рф օօէ.am דוח.il ተነ.et ხიო.ge บพ.th ဝဝ.mm",
      "its letter's own domain": "þór.is suðuroy.fo gəncə.az col·legi.cat kırmızı.tr straße.de οδός.gr",
      "Latin with accents or ligatures": "ışık.com łódź.com tiếngviệt.com ærø.com cœur.com ẹ́kọ́.com ɓera.com",
      "a word that is not all look-alikes": "москва.com ταινία.com พี่.com हिन्दी.com தமிழ்.com မြန်မာ.com",
      Japanese: "ラーメン.jp ビタミンb6.jp ジョン・スミス.jp 東京へ.jp いすゞ.jp 人々.jp",
      "ideographs among their own kind": "第1工场.com 二〇二六.com 一.com abc中工中.com",
      "one set of digits": "कम१२.com कम12.com مثال١٢.com",
    }),
  )("is readable in %s: %s", (host) => {
    expect(verdictOn(host)).toEqual({ isReadable: true, codes: [], passesStrict: true });
  });

  it.each(
    rowsOf({
      "a stroke beside Latin": `g〇〇gle.com faceb〇〇k.com ${each("一ㄧ丨乛七丅十〇ㄒㄚㄟㄨㄩㄈㆺㆳ工ㆲ讠丁", (c) => `a${c}中.com 中${c}a.com`)}`,
      "a false slash": each("ノソゾン丶乀乁丿", (c) => `a${c}b.com 1${c}2.com a${c}.com`),
      "a stray kana sign": "aヽb.com ヾア.com あヽ.com ーア.com 中ー.com a・ア.com ア・a.com 한・국.com 1一2.com",
      "the other syllabary": "アへア.com あヘあ.com",
      "a stray middle dot": "paypal·com.example a·b.cat l·.cat",
      "stray Hebrew punctuation": "׳אב.com אב׳׳ג.com",
      "a Restricted character":
        "ɠoogle.com paypaɭ.com googɫe.com ƅank.com a‿b.com g\u0332oogle.com a\u3099.com aㄅ.com",
      "a character that Chromium withdraws": "aʼb.com aʻb.com a‐b.com a’b.com ǎb.com googḷe.com ἀβ.gr ア゠ア.jp",
      "accented Latin with ideographs": "é中.com",
      "mixed numbers": "1১.example ১23.com कम१2.com ၁႑.com ۱1.com",
      "hidden marks": "ı\u0301.com i\u0307.com ị\u0307.com x\u0301\u0300\u0301.com 中\u0301.com ๑\u0E48.com",
      "too many marks": "a\u0300\u0301\u0302\u0303\u0304\u0306.com ก\u0E34\u0E35\u0E36\u0E37\u0E48.com",
      "a joiner": "क्\u200Dष.com",
    }),
  )(`gets ${MIXED} in %s: %s`, (host) => {
    expect(verdictOn(host)).toEqual({ isReadable: false, codes: [MIXED], passesStrict: false });
  });

  it.each(
    rowsOf({
      Cyrillic: "ы.com ют.com һю.com рауԗа.com орех.gr ёхе.com ор-1.com",
      Greek: "τικτοκ.com ιτ.com νου.ru ορά.com",
      "another script": "օօէ.com լօօ.com דוח.com பட.com ധറ.com ተነ.com ხიო.com บพ.com ခပ.com ડટ.com ಽ೧.com 〇〇.com",
      digits: "з6.com θ1.com з6.ru 1კ.ge 4丩.cn",
      "a letter away from home": "þaypal.com gðogle.com googlə.com þór.az col·legi.com gmaıl.com",
      "a twin of an ASCII letter": "ƒacebook.com ɣahoo.com ɩbm.com yoʋtube.com ƒ.com",
    }),
  )(`gets ${ALIKE} in %s: %s`, (host) => {
    expect(verdictOn(host)).toEqual({ isReadable: false, codes: [ALIKE], passesStrict: false });
  });

  it.each(
    rowsOf({
      "a rare character of its own script": "ᬩᬮᬶ.id ㄅㄆㄇ.tw 㐀中.cn שָׁלוֹם.il",
      "a deviation character away from home": "straße.com οδός.com",
    }),
  )("is Punycode, but passes strict, in %s: %s", (host) => {
    expect(verdictOn(host)).toEqual({ isReadable: false, codes: [], passesStrict: true });
  });

  it("is judged apart from the others", () => {
    expect(display("https://пример.аррӏе.com/")).toBe("https://пример.xn--80ak6aa92e.com/");
  });

  it("mixes numbers exactly when two Allowed digits have different zeros", () => {
    const digits = Array.from({ length: 0x20000 }, (_, codePoint) => String.fromCodePoint(codePoint)).filter(
      (character) => /\p{Nd}/u.test(character) && isAllowed(character),
    );
    expect(digits.length).toBe(120);
    const setOf = (digit) => Math.floor(digits.indexOf(digit) / 10);
    const wrong = digits.flatMap((a) => digits.filter((b) => mixesNumbers(a + b) !== (setOf(a) !== setOf(b))));
    expect(wrong).toEqual([]);
  });
});

describe("check points at a look-alike host", () => {
  const SPOOF = "аррӏе.com";
  const spansIn = (input, options) =>
    check(input, options)
      .filter(({ code }) => code === ALIKE)
      .map(({ start, end }) => input.slice(start, end));

  it.each([
    "mailto:a@*",
    " MAILTO:b@example.com,a@*?subject=x",
    "mailto:a%40*",
    "mailto:a@*%2Cb@example.com",
    "mailto:%22a@b%22@*",
    "mailto:?subject=x&Cc=b@example.com,a@*#f",
    "mailto:?%74o=a@*",
    "sip:a@*:5060;transport=tcp",
    "sip:*",
    "acct:a@*",
    "xmpp:a@*/b@example.com",
    "xmpp:*",
    "view-source:https://u@*/",
    "  https://*/",
    "https:*/",
    "https:\\\\*\\@example.com",
    "https://*:99999/",
    " https://u:p@*:x/",
    "//*/a",
  ])("in %j, however it is spelled", (template) => {
    for (const host of [SPOOF, encodeURI(SPOOF), "XN--80ak6aa92e.com", "%78n--80ak6aa92e.com", "ар\tрӏе.com"])
      expect(spansIn(template.replace("*", host))).toEqual([host]);
  });

  it.each([
    ["https://*/a b", { standard: "rfc3987" }],
    ["https://*/", { standard: "rfc3986" }],
    ["mailto:a b@*", { standard: "rfc3987" }],
    ["https://*/", { strict: true }],
    ["//*/", { standard: "rfc3987", absolute: true }],
    ["https://*/", { base: "no base" }],
  ])("once in %j under %j, which is in error", (template, options) => {
    const input = template.replace("*", SPOOF);
    expect(isValid(input, options)).toBe(false);
    expect(spansIn(input, options)).toEqual([SPOOF]);
  });

  it("for each recipient", () => {
    expect(spansIn(`mailto:a@${SPOOF}?bcc=b@ιτ.com`)).toEqual([SPOOF, "ιτ.com"]);
  });

  it("by way of the whole reference, if the host is the base's", () => {
    expect(spansIn("a/b", { base: `https://${SPOOF}/` })).toEqual(["a/b"]);
  });

  it.each(["mailto:*@example.com", "mailto:a@example.com?body=b@*", "xmpp:a@example.com/b@*", "data:,a@*"])(
    "but not at data in %j",
    (template) => expect(spansIn(template.replace("*", SPOOF))).toEqual([]),
  );

  it("but not in input that is too long", () => {
    expect(check(`https://${SPOOF}/`, { maxLength: 9 }).map(({ code }) => code)).toEqual(["too-long"]);
  });

  it.each(["mailto:a%40*", "sip:*", "xmpp:*/a"])("which display leaves escaped in %j", (template) => {
    expect(display(template.replace("*", SPOOF))).toBe(template.replace("*", encodeURI(SPOOF)));
    expect(display(template.replace("*", "пример.com"))).toBe(template.replace("*", "пример.com"));
  });
});

describeShared("real hosts", () => {
  const DOCS = readFileSync(new URL("../../docs/display.md", import.meta.url), "utf8");

  it.each([
    ["idn-suffixes.txt", "Public Suffix List", ["https://example.ᬩᬮᬶ.id/"]],
    ["idn-web.txt", "web crawl", []],
  ])("of %s are as readable as docs/display.md says", (name, row, expected) => {
    const urls = readLines(`corpus/${name}`);
    const unreadable = urls.filter((url) => display(url).includes("xn--"));
    const warned = urls.filter((url) => check(url).some(({ code }) => code === MIXED || code === ALIKE));
    expect(unreadable).toEqual(expected);
    expect(DOCS).toContain(`${row} | ${urls.length} | ${urls.length - unreadable.length} | ${warned.length} |`);
  });
});

describeShared("with the data of UTS #39 in ../shared/unicode", () => {
  it("the tables are what the script makes", () => {
    expect(readFileSync(TABLES, "utf8")).toBe(generate(sharedPath("unicode")));
  });

  it("no Restricted character is allowed, and only Chromium's few Allowed ones are not", () => {
    const listed = new Set();
    for (const [, first, last = first] of readText("unicode/IdentifierStatus.txt").matchAll(/^(\w+)(?:\.\.(\w+))?/gm))
      for (let at = Number.parseInt(first, 16); at <= Number.parseInt(last, 16); at++) listed.add(at);
    const differing = [];
    for (let at = 0; at <= 0x10ffff; at++)
      if (isAllowed(String.fromCodePoint(at)) !== listed.has(at)) differing.push(at);
    const isInWithdrawnBlock = (at) => (at >= 0x1cd && at <= 0x1dc) || (at >= 0x1e00 && at <= 0x1fff);
    expect(differing.filter((at) => !listed.has(at))).toEqual([]);
    expect(String.fromCodePoint(...differing.filter((at) => !isInWithdrawnBlock(at)))).toBe("':ʻʼ֊\u0620‐’‧゠");
  });
});

describe("a recipient's domain with an underscore", () => {
  it.each([
    ["mailto:a@a_b.аррӏе.com", "mailto:a@a_b.xn--80ak6aa92e.com", [ALIKE]],
    ["mailto:?cc=a@_x.аррӏе.com", "mailto:?cc=a@_x.xn--80ak6aa92e.com", [ALIKE]],
    ["xmpp:a@a_b.ɠoogle.com", "xmpp:a@a_b.xn--oogle-kmc.com", [MIXED]],
    ["sip:a@_sip.аррӏе.com", "sip:a@_sip.xn--80ak6aa92e.com", [ALIKE]],
    ["mailto:a@a_b.пример.рф", "mailto:a@a_b.пример.рф", []],
  ])("is judged in %s", (input, shown, codes) => {
    expect(display(input)).toBe(shown);
    expect(check(input).map(({ code }) => code)).toEqual(codes);
  });
});
