import { parse, toUri } from "urikit";
import { decode, encode, encoding, recoveryCandidates, transcode } from "urikit/charsets";
import { describe, expect, it } from "vitest";
import { errorOf } from "../support/outcomes.js";
import { describeShared, readWpt } from "../support/shared.js";

describe("legacy charsets", () => {
  it.each([
    ["shift_jis", "日本", "%93%FA%96%7B"],
    ["euc-jp", "日本", "%C6%FC%CB%DC"],
    ["iso-2022-jp", "日本a", "%1B%24%42%46%7C%4B%5C%1B%28%42a"],
    ["euc-kr", "한", "%C7%D1"],
    ["koi8-r", "я", "%D1"],
    ["windows-1251", "я /", "%FF%20%2F"],
    ["gbk", "中", "%D6%D0"],
    ["big5", "中", "%A4%A4"],
    ["utf-16le", "é", "%C3%A9"],
  ])("%s writes %j as %s", (charset, text, escaped) => {
    expect(encode(text, { charset })).toBe(escaped);
    expect(decode(escaped, { charset })).toBe(text);
  });

  it.each([
    ["/%FF", { from: "windows-1251" }, "/%D1%8F"],
    ["http://%41/%93%FA%96{?a=%2f", { from: "shift_jis" }, "http://%41/%E6%97%A5%E6%9C%AC?a=%2f"],
    ["/%1B$BF|K\\%1B(B/a", { from: "iso-2022-jp" }, "/%E6%97%A5%E6%9C%AC/a"],
    ["/я%D1%8F", { to: "koi8-r" }, "/%D1%D1"],
  ])("transcodes %j with %j", (url, options, expected) => {
    expect(transcode(url, options)).toBe(expected);
  });

  // biome-ignore format: a table
  it.each([
    ["an unknown charset", () => encoding("shiftjis"), { code: "unknown-charset", message: 'unknown charset "shiftjis"; did you mean "shift_jis"?' }],
    ["a lead byte at the end", () => decode("a%93", { charset: "sjis" }), { code: "undecodable-escape", start: 1, end: 4, message: "the escapes are not Shift_JIS" }],
    ["a byte that UTF-8 lacks", () => transcode("http://h/%FF", {}), { code: "undecodable-escape", start: 9, end: 12 }],
    ["a character that the charset lacks", () => encode("a 日", { charset: "koi8-r" }), { code: "unencodable-character", start: 2, end: 3 }],
    ["such a character in a URL", () => transcode("http://u@h/%D1%8F%E6%97%A5", { to: "koi8-r" }), { code: "unencodable-character", input: "http://u@h/%D1%8F%E6%97%A5", start: 17, end: 26 }],
  ])("names the cause for %s", (_, action, expected) => {
    const error = errorOf(action);
    expect({ ...error, message: error.message, input: error.input }).toMatchObject(expected);
  });

  it("applies to the queries of special schemes other than ws and wss", () => {
    const options = { encoding: encoding("latin1") };
    expect(parse("http://h/é?é#é", options).href).toBe("http://h/%C3%A9?%E9#%C3%A9");
    for (const scheme of ["wss", "app"]) expect(parse(`${scheme}://h/?é`, options).query).toBe("%C3%A9");
  });
});

describe("HTML 4's recovery", () => {
  it.each([
    ["/日本", "shift_jis", ["/%E6%97%A5%E6%9C%AC", "/%93%FA%96%7B"]],
    ["/日本", "koi8-r", ["/%E6%97%A5%E6%9C%AC"]],
    ["/a", "shift_jis", ["/a"]],
    ["/a b", "shift_jis", []],
  ])("of %j in %s tries %j", (url, charset, candidates) => {
    expect(recoveryCandidates(url, { charset })).toEqual(candidates);
  });

  const options = { standard: "html4", encoding: encoding("shift_jis") };

  it("is done by toUri in the encoding that is given", () => {
    expect(toUri("/日本", options)).toBe("/%93%FA%96%7B");
  });

  it("blames the fault that it cannot mend", () => {
    expect(errorOf(() => toUri("/日本 b", options))).toMatchObject({ code: "invalid-character", start: 3, end: 4 });
    expect(errorOf(() => toUri("//日本/", { ...options, strict: true }))).toMatchObject({ start: 2 });
  });
});

describeShared("web-platform-tests percent-encoding", () => {
  const cases = readWpt("percent-encoding.json").flatMap(({ input, output }) =>
    Object.entries(output).map(([label, query]) => [input, label, query, output["utf-8"]]),
  );

  it.each(cases)("%j in %s", (input, label, query, utf8) => {
    const url = parse(`https://example.com/?${input}#${input}`, { encoding: encoding(label) });
    expect(url.query).toBe(query);
    if (utf8 !== undefined) expect(url.fragment).toBe(utf8);
  });
});
