import fc from "fast-check";
import { check, equivalent, parse, toUri, tryParse } from "urikit";
import { display } from "urikit/display";
import { describe, expect, it } from "vitest";
import { anyText, forAll } from "../support/arbitraries.js";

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
    ["news://xn-- /a", "news://xn--%20/a"],
    ["mailto:é@аррӏе.com", "mailto:é@xn--80ak6aa92e.com"],
    ["view-source:https://аррӏе.com/", "view-source:https://xn--80ak6aa92e.com/"],
    ["mailto:?cc=a@аррӏе.com&body=a@аррӏе.com", `mailto:?cc=a@xn--80ak6aa92e.com&body=a@${encodeURI("аррӏе")}.com`],
    ["data:,a@%D0%BF%D1%80%D0%B8%D0%BC%D0%B5%D1%80.com", "data:,a@пример.com"],
  ])("shows %s as %s", (url, shown) => expect(display(url)).toBe(shown));

  it.each([
    "mailto:ann@example.com?body=Join%20https://meet.example&cc=bob@example.org",
    "blob:https://u:p@example.com/a",
    "data:,https://u@xn--e1afmkfd.xn--p1ai",
    "urn:example:%41",
    "xmpp:a@example.com/b@xn--e1afmkfd.xn--p1ai",
    "mailto:%22a@xn--e1afmkfd.xn--p1ai%22@example.com",
    "view-source:https://xn--e1afmkfd:p@example.com/",
  ])("leaves %s as it is", (url) => expect(display(url)).toBe(url));

  it("shows the same identifier, but for the credentials of its own authority", () => {
    const starts = fc.constantFrom(
      "",
      "",
      "mailto:a@h?body=",
      "data:,",
      "urn:a1:",
      "magnet:?tr=",
      "a:",
      "gopher://h/0",
    );
    forAll(starts, anyText, (start, rest) => {
      const uri = tryParse(start + rest, { standard: "auto" });
      // A host may be respelled in Punycode, which only a special scheme's parser undoes.
      fc.pre(uri !== null && (/^https?$/.test(uri.scheme) || !/%|xn--|[^!-~]/i.test(uri.host ?? "")));
      fc.pre(start !== "" || uri.scheme !== "mailto");
      const own = uri.userinfo === null ? uri.href : uri.href.replace(`//${uri.userinfo}@`, "//");
      const asUri = (text) => toUri(text, { standard: "auto" });
      expect(equivalent(asUri(display(uri)), asUri(own)), display(uri)).toBe(true);
    });
  });
});
