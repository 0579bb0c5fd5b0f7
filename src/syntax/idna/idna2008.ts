import { toAscii, toUnicode } from "./uts46.js";

// UTS #46 has checked hyphens, marks, bidi, joiners, lengths, and that each character is stable under case folding and
// NFKC. This is what RFC 5892 asks beyond that.

// §2.1, LetterDigits; §2.6, the exceptions that are PVALID or CONTEXTO; §2.8, JoinControl
const ALLOWED =
  /^(?:[\p{Ll}\p{Lu}\p{Lo}\p{Nd}\p{Lm}\p{Mn}\p{Mc}\u06FD\u06FE\u0F0B\u3007\xB7\u0375\u05F3\u05F4\u30FB-]|\p{Join_Control})+$/u;
// §2.6, the exceptions that are DISALLOWED; §2.4, IgnorableBlocks; §2.9, OldHangulJamo
const DISALLOWED =
  /[\u0640\u07FA\u3031-\u3035\u303B\u{1D100}-\u{1D24F}\u1100-\u11FF\uA960-\uA97F\uD7B0-\uD7FF]|[\u302E-\u302F]|[\u20D0-\u20FF]/u;

// Appendix A.3 to A.9: each matches a character that stands outside its context.
const OUT_OF_CONTEXT = [
  /(?<!l)\xB7|\xB7(?!l)/,
  /\u0375(?!\p{sc=Greek})/u,
  /(?<!\p{sc=Hebrew})[\u05F3\u05F4]/u,
  /^(?!.*[\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Han}]).*\u30FB/u,
  /^(?=.*[\u0660-\u0669]).*[\u06F0-\u06F9]/,
];

/** RFC 5890 §2.3.2.3: a name of valid labels under IDNA2008, after the mapping of UTS #46. There is no root dot. */
export function isIdnaName(name: string): boolean {
  const ascii = toAscii(name, true);
  if (ascii === null) return false;
  const unicode = toUnicode(ascii);
  // RFC 5891 §5.4: an A-label must be the one that its own decoding gives.
  if (toAscii(unicode, true) !== ascii) return false;
  return unicode
    .split(".")
    .every(
      (label) => ALLOWED.test(label) && !DISALLOWED.test(label) && !OUT_OF_CONTEXT.some((rule) => rule.test(label)),
    );
}
