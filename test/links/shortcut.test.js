import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { urlAt } from "../../src/find/links/schemes.js";
import { plainUrlAt } from "../../src/find/links/shortcut.js";
import { forAll } from "../support/arbitraries.js";
import { prose, runOf } from "./support.js";

/** Holds the shortcut to the general code at each colon, and gives how many it has answered for. */
function verify(text, { isTailored = true, floor = 0, schemes = [] } = {}) {
  const search = { text, isTailored, floor, schemes };
  const answers = [...text.matchAll(/:/g)].filter(({ index }) => index >= floor && plainUrlAt(search, index));
  for (const { index } of answers) expect(plainUrlAt(search, index), text).toEqual(urlAt(search, index));
  return answers.length;
}

describe("the shortcut for plain URLs", () => {
  it("takes the lines of a list", () => {
    expect(verify("https://example.com\nhttp://www.example.co.uk/~a/b.html?c=d&e=%20#f\r\nhttps://a-b.org/")).toBe(3);
  });

  it("equals the general code or declines", () => {
    const host = runOf(["a", "www", "xn--p1ai", "-", ".", ".", "com", "1", "b".repeat(40)], 5);
    const rest = runOf([..."/?#=&.:!_~-$%+*;,@'a1", "&lt", "http://b.org", "--", "~~"], 6);
    const url = fc.tuple(fc.constantFrom("http://", "https://"), host, fc.constantFrom("a.com", "a.com/"), rest);
    const options = fc.record({ isTailored: fc.boolean(), floor: fc.nat(3), schemes: fc.subarray(["git+https"]) });
    forAll(prose, url, prose, options, (before, parts, after, search) => {
      for (const gap of ["", " "]) verify(before + parts.join("") + gap + after, search);
    });
  });

  it("does so for every ASCII character in every place", () => {
    const leads = ["", "<", "<URL: ", "](", "]( ", "_", "~~", "**", "`", '"', "'", "|", "&lt;", "/*", "git+", "は"];
    const places = ["$http://a.com/b", "http://a$b.com/", "http://a.com$", "http://a.com/$b", "http://a.com/b$"];
    let answers = 0;
    for (let code = 0; code < 0x80; code++)
      for (const count of [1, 2])
        for (const url of places.map((place) => place.split("$").join(String.fromCharCode(code).repeat(count))))
          for (const lead of leads) answers += verify(lead + url) + verify(`${lead}${url} "c">`);
    expect(answers).toBeGreaterThan(10_000);
  });
});
