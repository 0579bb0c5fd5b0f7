import { formatLink } from "urikit/links";
import { expect, it } from "vitest";
import { LINK_EMAIL, linkBracket, linkTerm } from "../../src/find/links/properties.js";
import { missesOf } from "../support/outcomes.js";
import { describeShared, readLines } from "../support/shared.js";
import { marked } from "./support.js";

// In the first five the source has lost escapes that the result depends on. The rest leave final punctuation unescaped.
const UNSOUND_PAIRS = [9, 26, 28, 29, 31, 34, 38, 39, 40, 42, 44, 47, 49, 51, 54];

const linesOf = (name) =>
  readLines(`conformance/links/uts58-17.0/${name}.txt`).filter((line) => line.trim() !== "" && !line.startsWith("#"));

/** A property file, as a map from code point to value. */
function tableOf(name) {
  const table = new Map();
  for (const line of linesOf(name)) {
    const [range, value = ""] = line.split("#")[0].split(";");
    const [first, last = first] = range.split("..").map((hex) => Number.parseInt(hex, 16));
    for (let code = first; code <= last; code++) table.set(code, value.trim());
  }
  return table;
}

describeShared("UTS #58", () => {
  it.each([true, false])("finds the links of every detection case, with tailoring: %s", (tailoring) => {
    const cases = linesOf("LinkDetectionTest");
    expect(cases).toHaveLength(344);
    expect(missesOf(cases, (line) => marked(line, { tailoring }), String)).toEqual([]);
  });

  it("formats the 40 sound pairs, and differs on the 15 others", () => {
    const lines = linesOf("LinkFormattingTest");
    const numbers = Array.from({ length: lines.length / 2 }, (_, index) => index + 1);
    expect(numbers).toHaveLength(55);
    expect(numbers.filter((number) => formatLink(lines[2 * number - 2]) !== lines[2 * number - 1])).toEqual(
      UNSOUND_PAIRS,
    );
  });

  const terms = tableOf("LinkTerm");
  const termOf = (code) => terms.get(code)?.toLowerCase() ?? "hard";
  // Under another version of Unicode, only what both versions assign can agree.
  const isComparable = (code) =>
    process.versions.unicode === "17.0" || (termOf(code) !== "hard" && !/\p{Cn}/u.test(String.fromCodePoint(code)));
  const codesWhere = (differs) =>
    Array.from({ length: 0x110000 }, (_, code) => code)
      .filter((code) => isComparable(code) && differs(String.fromCodePoint(code), code))
      .map((code) => code.toString(16));

  it("derives Link_Term for every code point", () => {
    expect(codesWhere((character, code) => linkTerm(character) !== termOf(code))).toEqual([]);
  });

  it("derives Link_Bracket for every closing bracket", () => {
    const openers = tableOf("LinkBracket");
    const differs = (character, code) =>
      (linkTerm(character) === "close" ? linkBracket(character).codePointAt(0) : 0) !==
      Number.parseInt(openers.get(code) ?? "0", 16);
    expect(codesWhere(differs)).toEqual([]);
  });

  it("derives Link_Email for every code point", () => {
    const members = tableOf("LinkEmail");
    const pattern = new RegExp(`[${LINK_EMAIL}]`, "u");
    expect(codesWhere((character, code) => pattern.test(character) !== members.has(code))).toEqual([]);
  });
});
