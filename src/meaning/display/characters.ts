import type { CharSet } from "../../syntax/core/char-set.js";

/** What shows as nothing, as a gap, or by moving other text. U+2800 is the blank Braille cell. */
const INVISIBLE: CharSet = "\\p{Cf}\\p{Z}\\p{Default_Ignorable_Code_Point}\\u2800";
/** What can pass for "/" or "\", alone or within a ligature such as "℀". */
const SLASHES: CharSet =
  "\\u0337\\u0338\\u1735\\u2041\\u2044\\u2100\\u2101\\u2105\\u2106\\u2215\\u2216\\u244A\\u2571\\u2572\\u27C8\\u27C9\\u27CB\\u27CD\\u29F5-\\u29F9\\u2AFB\\u2AFD\\u2CC6\\u2CC7\\u2CF9\\u2F02\\u2F03\\u3033\\u31D3\\u31D4\\uFE68\\uFF0F\\uFF3C\\u{1D20F}\\u{1D23A}\\u{1D23B}";
/** URL Standard §4.8.3: padlocks, which imitate a browser's own sign. */
const PADLOCKS: CharSet = "\\u{1F50F}\\u{1F510}\\u{1F512}\\u{1F513}";

/** The characters that can mislead a reader, and so are never shown unescaped. */
export const MISLEADING: CharSet = INVISIBLE + SLASHES + PADLOCKS;
