import { check, parse } from "urikit";
import { display } from "urikit/display";
import { describe, expect, it } from "vitest";
import { describeShared, readLines } from "../support/shared.js";

const codesOf = (url) => check(url).map(({ code }) => code);

describe("display", () => {
  it.each([
    "пример.рф",
    "сор.рф",
    "пример.com",
    "bücher.de",
    "日本語abcかな.jp",
    "한국abc.kr",
    "ελλάδα.gr",
    "مثال.com",
  ])("shows %s", (host) => {
    const { href } = parse(`https://${host}/`);
    expect(display(href)).toBe(`https://${host}/`);
    expect(codesOf(href)).toEqual([]);
  });

  it.each([
    ...["аррӏе.com", "шогԁ.com", "οκ.com", "օօ.com", "๐๐.com"].map((host) => [host, "look-alike-host"]),
    ...[
      "gооgle.com",
      "かな한.com",
      "aノb.com",
      "a〳b.com",
      "ɡoogle.com",
      "ꬲbay.com",
      "é\u0301.com",
      "i❤.ws",
      "می\u200Cخ.com",
    ].map((host) => [host, "mixed-script-host"]),
  ])("keeps %s in Punycode, and check warns of %s", (host, code) => {
    const { href } = parse(`https://${host}/`);
    expect(display(`https://${host}/`)).toBe(href);
    expect(codesOf(href)).toEqual([code]);
  });

  it.each([..."\u202E\u2066\u200B\u00AD\u3164\u00A0\u3000⁄∕／⧸⑊🔒"])(
    "keeps %j escaped, and check warns",
    (character) => {
      const url = `https://example.com/a${character}b`;
      expect(display(url)).toBe(encodeURI(url));
      expect(codesOf(url)).toContain("misleading-character");
    },
  );

  it.each([
    ["https://u:p@example.com/%C3%A9%20%2F%FF?%E6%9D%B1#%41", "https://example.com/é%20%2F%FF?東#A"],
    ["mailto:é@аррӏе.com", "mailto:é@xn--80ak6aa92e.com"],
    ["view-source:https://аррӏе.com/", "view-source:https://xn--80ak6aa92e.com/"],
    ["blob:https://u:p@example.com/a", "blob:https://example.com/a"],
  ])("shows %s as %s", (url, shown) => expect(display(url)).toBe(shown));
});

describeShared("display of real hosts", () => {
  it.each(["idn-web.txt", "idn-suffixes.txt"])("keeps those of %s readable", (name) => {
    const urls = readLines(`corpus/${name}`);
    expect(urls.length).toBeGreaterThan(0);
    expect(urls.filter((url) => display(url).includes("xn--"))).toEqual([]);
  });
});
