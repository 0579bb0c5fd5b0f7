import type { CharSet } from "../../syntax/core/char-set.js";

// The tailoring for text that is written without spaces, where nothing but a change of script marks a link's edge.

/** Kana with their length marks, hangul and Han; and Thai, Lao, Khmer and Myanmar. */
export const UNSPACED: CharSet =
  "\\p{sc=Hiragana}\\p{sc=Katakana}\\u30FB\\u30FC\\uFF70\\p{sc=Hangul}\\p{sc=Han}\\p{sc=Thai}\\p{sc=Lao}\\p{sc=Khmer}\\p{sc=Myanmar}";
const SENTENCE_PUNCTUATION = "、。，！？";

const RUNS_IN = new RegExp(`(?<=[${UNSPACED}${SENTENCE_PUNCTUATION}：])`, "uy");
const RESUMES = new RegExp(`[${UNSPACED}\\u3001-\\u301F（）：；]`, "u");
const ASCII_TAIL = new RegExp(`(?<=[${UNSPACED}])\\w[!-~]*`, "gu");

/** Whether such text runs straight into `index`. */
export function runsIn(text: string, index: number): boolean {
  RUNS_IN.lastIndex = index;
  return text.charCodeAt(index - 1) > 0x7f && RUNS_IN.test(text);
}

/** Whether `character`, after `previous`, ends a path that is ASCII so far. */
export function endsAsciiPath(character: string, previous: string, textRanIn: boolean): boolean {
  if (SENTENCE_PUNCTUATION.includes(character)) return true;
  // A title or a search term may start here, but hardly with a particle.
  return textRanIn && ("/=#".includes(previous) ? /\p{sc=Hiragana}/u : RESUMES).test(character);
}

/** Where an ASCII name starts that such text runs into, as in `詳細はexample`; or 0. */
export function asciiTailStart(name: string): number {
  const last = [...name.matchAll(ASCII_TAIL)].at(-1);
  return last !== undefined && last.index + last[0].length === name.length ? last.index : 0;
}
