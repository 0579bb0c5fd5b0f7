import { flagsOf } from "./code-points.js";
import { AN, EN, JOINS_NEXT, JOINS_PREVIOUS, L, NSM, R, SPACE, TRANSPARENT, VIRAMA } from "./flags.js";

// The validity criteria of UTS #46 §4.1 that look at a code point's neighbours.

const [ZWNJ, ZWJ] = ["\u200C", "\u200D"];

/** RFC 5892 Appendix A.1 and A.2, ContextJ. */
export function hasValidJoiners(label: string): boolean {
  if (!label.includes(ZWNJ) && !label.includes(ZWJ)) return true;
  const characters = [...label];
  const flags = characters.map((character) => flagsOf(character.codePointAt(0) as number));
  function joins(from: number, step: number, wanted: number): boolean {
    let index = from + step;
    while ((flags[index] ?? 0) & TRANSPARENT) index += step;
    return ((flags[index] ?? 0) & wanted) !== 0;
  }
  return characters.every(
    (character, index) =>
      (character !== ZWNJ && character !== ZWJ) ||
      (flags[index - 1] ?? 0) & VIRAMA ||
      (character === ZWNJ && joins(index, -1, JOINS_NEXT) && joins(index, 1, JOINS_PREVIOUS)),
  );
}

/** RFC 5893 §2, for a label of a domain that has right-to-left text. */
export function meetsBidiRule(label: string): boolean {
  let [first, last, all] = [0, 0, 0];
  for (const character of label) {
    const flags = flagsOf(character.codePointAt(0) as number);
    first ||= flags;
    if (!(flags & NSM)) last = flags;
    all |= flags;
  }
  if (first & L) return !(all & (R | AN | SPACE)) && (last & (L | EN)) !== 0;
  const hasBothDigits = all & EN && all & AN;
  return label === "" || Boolean(first & R && !(all & (L | SPACE)) && !hasBothDigits && last & (R | EN | AN));
}
