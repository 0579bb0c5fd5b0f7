import { check, equivalent, isValid, normalize, parse, resolve } from "urikit";
import { decode, encode } from "urikit/percent";
import { describe, expect, it } from "vitest";
import { errorOf, STANDARDS } from "../support/outcomes.js";

const MEBI = 1024 * 1024;
const tenMegabytesOf = (unit) => unit.repeat(10_000_000 / Buffer.byteLength(unit));

describe.each(STANDARDS)("limits under %s", (standard) => {
  it("allows 16 Mi characters, and more only on request", () => {
    const longest = "a:".padEnd(16 * MEBI, "x");
    expect(isValid(longest, { standard })).toBe(true);
    expect(errorOf(() => parse(`${longest}x`, { standard })).code).toBe("too-long");
    expect(isValid(`${longest}x`, { standard, maxLength: Infinity })).toBe(true);
  });

  it("reports 100 problems at most, errors first", () => {
    const problems = check(`http://${"a\t".repeat(500)}:x/`, { standard });
    expect(problems).toHaveLength(100);
    expect(problems[0].severity).toBe("error");
  });

  it("climbs out of a long run of ../", () => {
    expect(resolve(`${"../".repeat(170_000)}x`, "http://h/a/b", { standard })).toBe("http://h/x");
  });
});

describe("a host that needs IDNA", () => {
  it.each([[{}], [{ standard: "rfc3987", idna: true }]])("may have 2,048 characters, with %j", (options) => {
    expect(normalize(`http://${"é".repeat(2048)}/`, options)).toMatch(/^http:\/\/xn--9ca+\/$/);
    expect(errorOf(() => normalize(`http://${"é".repeat(2049)}/`, options)).code).toBe("host-too-long");
  });

  it("is the only kind with a limit", () => {
    expect(parse(`http://${"a".repeat(5000)}/`).host).toHaveLength(5000);
  });
});

// Strings are compared with ===, since a failure would otherwise print megabytes.
describe("10 MB does not overflow the stack", () => {
  describe.each(["data:,", "http://h/"])("after %s", (start) => {
    it.each([
      ["whatwg", "abc/", "abc/"],
      ["whatwg", "日本", "%E6%97%A5%E6%9C%AC"],
      ["rfc3986", "abcdefg%20", "abcdefg%20"],
      ["rfc3987", "日😀", "日😀"],
    ])("under %s, of %s", (standard, unit, written) => {
      const text = tenMegabytesOf(unit);
      const expected = start + written.repeat(text.length / unit.length);
      expect(parse(start + text, { standard }).href === expected).toBe(true);
      expect(equivalent(start + text, start, { standard })).toBe(false);
    });
  });

  it("in encode and decode", () => {
    const text = tenMegabytesOf("😀");
    expect(decode(encode(text)) === text).toBe(true);
  });
});
