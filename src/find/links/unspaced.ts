import type { CharSet } from "../../syntax/core/char-set.js";
import { isAscii } from "../../syntax/core/text.js";
import { isAt } from "./candidate.js";

// The tailoring for text that is written without spaces, where nothing but a change of script marks a link's edge.

/** Kana with their length marks, hangul and Han; and Thai, Lao, Khmer and Myanmar. */
export const UNSPACED: CharSet =
  "\\p{sc=Hiragana}\\p{sc=Katakana}\\u30FB\\u30FC\\uFF70\\p{sc=Hangul}\\p{sc=Han}\\p{sc=Thai}\\p{sc=Lao}\\p{sc=Khmer}\\p{sc=Myanmar}";
const SENTENCE_PUNCTUATION = "、。，！？";

const RUNS_IN = new RegExp(`(?<=[${UNSPACED}${SENTENCE_PUNCTUATION}：])`, "uy");
/** Wide punctuation, an ellipsis, a long dash, and a space without width. */
const PUNCTUATION = /[\u3001-\u3003\u3008-\u301B\u301D-\u301F！（），：；＜＞？［］｛｜｝｡-､…‥—―※\u200B\uFEFF]/y;
const EMOJI = /(?<![/=#_-])(?![©®™])[\p{Extended_Pictographic}\p{Regional_Indicator}←⇐-⇒✓✗]/uy;
/**
 * Prose after a word of the path. Titles join Han, katakana or a Korean date to Latin letters and digits (`C言語`,
 * `2020년`), so the first two count only after a small letter and before hiragana. No title starts with を,
 * or with a copula or a particle of two syllables.
 */
const PROSE =
  /を|です|でした|에서|입니다|(?<=[A-Za-z\d)])(?!(?<=\d)[년월일])[\p{sc=Hiragana}\p{sc=Hangul}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]|(?<=[a-z])[\p{sc=Han}\p{sc=Katakana}ー]{1,8}\p{sc=Hiragana}/uy;
/** Where text ran in, it resumes. But after a separator a title or a search term may start, though hardly with a particle. */
const RESUMES = new RegExp(`\\p{sc=Hiragana}|(?<![/=#])[${UNSPACED}〜]`, "uy");
const ASCII_TAIL = new RegExp(`(?<=[${UNSPACED}])\\w[!-~]*`, "gu");

/** Whether such text runs straight into `index`. */
export function runsIn(text: string, index: number): boolean {
  return text.charCodeAt(index - 1) > 0x7f && isAt(RUNS_IN, text, index);
}

/** Whether the character at `index` ends a path that is ASCII so far. */
export function endsAsciiPath(text: string, index: number, textRanIn: boolean): boolean {
  return [PUNCTUATION, EMOJI, textRanIn ? RESUMES : PROSE].some((pattern) => isAt(pattern, text, index));
}

/** Where an ASCII name starts that such text runs into, as in `詳細はexample`; or 0. */
export function asciiTailStart(name: string): number {
  if (isAscii(name)) return 0;
  const last = [...name.matchAll(ASCII_TAIL)].at(-1);
  return last !== undefined && last.index + last[0].length === name.length ? last.index : 0;
}
