import type { CharSet } from "../../syntax/core/char-set.js";

// The properties of UTS #58, from the Unicode properties that they are defined by.

export type LinkTerm = "include" | "hard" | "soft" | "open" | "close";

const HARD = /[\p{White_Space}\p{Cc}\p{Cn}\p{Co}\p{Cs}\p{Deprecated}]/u;
// Terminal punctuation and Line_Break=Quotation, which has no regex escape: Pi, Pf, and these ornaments.
const SOFT = /[\p{Terminal_Punctuation}\p{Pi}\p{Pf}"'\u275B-\u2760\u2E00-\u2E0D\u{1F676}-\u{1F678}]/u;
// Bidi_Paired_Bracket_Type, and the angle brackets of ASCII.
const OPEN = /<|(?=\p{Bidi_Mirrored})\p{Ps}/u;
const CLOSE = />|(?=\p{Bidi_Mirrored})\p{Pe}/u;

/** Link_Term. */
export function linkTerm(character: string): LinkTerm {
  if (HARD.test(character)) return "hard";
  if (SOFT.test(character)) return "soft";
  return OPEN.test(character) ? "open" : CLOSE.test(character) ? "close" : "include";
}

/** Link_Bracket: the opener of a closing bracket. It is the nearest one before it, but for two pairs that cross. */
export function linkBracket(closer: string): string {
  const code = closer.charCodeAt(0);
  if (code === 0x298e || code === 0x2990) return code === 0x298e ? "\u298F" : "\u298D";
  const previous = String.fromCharCode(code - 1);
  return OPEN.test(previous) ? previous : String.fromCharCode(code - 2);
}

/** Link_Email: what a local part may hold. */
export const LINK_EMAIL: CharSet = "\\p{XID_Continue}!#$%&'*+\\-./=?^`{|}~";
