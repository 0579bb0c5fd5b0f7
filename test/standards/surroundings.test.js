import { check, fix, isValid, standards } from "urikit";
import * as rfc from "urikit/rfc";
import { describe, expect, it } from "vitest";

const URLS = ["http://example.com", "http://example.com:8080", "http://example.com/a's?b=c"];
// The URL goes in place of "_".
const PASTED = [
  ...["_ ", " _", "  _  ", "\t_\r\n", "\u00A0_\u00A0", "\uFEFF_ \u3000"],
  ...["<_>", '"_"', "'_'", "“_”", "‘_’", "„_“", "«\u00A0_\u00A0»", "`_`", "»_«", "「_」"],
  ...["<URL:_>", "<url: _>", " < _ > ", '"<_>"', "<_>.", '"_",'],
];

describe.each(standards.map(({ id }) => id))("under %s", (standard) => {
  it.each([{}, { base: "http://example.org/" }, { strict: true }])("fix leaves only the URL, with %j", (others) => {
    const options = { standard, ...others };
    for (const url of URLS) {
      expect(isValid(url, options)).toBe(true);
      expect(PASTED.map((form) => fix(form.replace("_", url), options))).toEqual(PASTED.map(() => url));
    }
  });

  it("check has an error exactly when the pasted text is invalid", () => {
    for (const text of PASTED.map((form) => form.replace("_", URLS[2]))) {
      const hasError = check(text, { standard, strict: true }).some(({ severity }) => severity === "error");
      expect(hasError).toBe(!isValid(text, { standard, strict: true }));
    }
  });
});

describe("what surrounds a URL", () => {
  it.each([
    ["<http://example.com/a b>", "http://example.com/a%20b"],
    ["<URL:http://[::1]/>", "http://[::1]/"],
    ["  //[::1]/", "//[::1]/"],
    ["<ftp://foo.example.\n      com/rfc/>", "ftp://foo.example.com/rfc/"],
    ['"../a"', "../a"],
    [`http://example.com/${" ".repeat(1000)}`, "http://example.com/"],
    [`<http://example.com/${"|".repeat(200)}>`, `http://example.com/${"%7C".repeat(200)}`],
    ['http://example.com/?q="a"', "http://example.com/?q=%22a%22"],
    ["'word'", "'word'"],
    ["<b>a</b>", "%3Cb%3Ea%3C/b%3E"],
  ])("is told from the URL in %j", (input, fixed) => {
    expect([fix(input, { standard: "rfc3986" }), rfc.fix(input)]).toEqual([fixed, fixed]);
  });

  it.each([
    "<http://a.example/> <http://b.example/>",
    '"http://a.example/","http://b.example/"',
    '<http://a.example/"',
  ])("is not seen in %j", (input) => expect(fix(input)).toBe(input));

  it.each([
    "<http://a.example/><http://b.example/>",
    "<http://a.example/>\n<http://b.example/>",
    "<http://a.example/> and <b.example>",
    '"http://a.example/\nhttp://b.example/"',
    '"http://a.example/" "mailto:a@b.example"',
    '"a.example/x", "b.example/y"',
    '"a.example/x" or "b.example/y"',
    "<http://a.example/ <http://b.example/>",
    "<a.b>x</a.b>",
  ])("is not taken for one URL in %j", (input) => {
    expect(check(input).map(({ code }) => code)).not.toContain("surrounding-text");
  });

  it.each([
    ['"http://a.example/?q="x""', "http://a.example/?q=%22x%22"],
    ["<http://a.example/?q=<x>>", "http://a.example/?q=%3Cx%3E"],
    ["'http://a.example/a's/b's'", "http://a.example/a's/b's"],
  ])("may be a mark that %j holds too", (input, fixed) => expect(fix(input)).toBe(fixed));

  it.each([
    ["<http://a/>", "rfc3986", { code: "surrounding-text", start: 0, end: 11, fix: "http://a/" }],
    ["http://a/ ", "rfc3986", { code: "invalid-character", start: 9, end: 10, fix: "" }],
    ["http://a/ ", "whatwg", { code: "invalid-URL-unit", start: 9, end: 10, fix: "" }],
    ["http://a/ ", "leiri", { code: "surrounding-text", start: 9, end: 10, fix: "" }],
  ])("gives %j one fix under %s", (input, standard, problem) => {
    expect(check(input, { standard }).filter((found) => "fix" in found)).toMatchObject([problem]);
  });
});
