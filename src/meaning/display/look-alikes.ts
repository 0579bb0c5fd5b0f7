import { isAscii } from "../../syntax/core/text.js";
import { isAllowed } from "./identifier-status.js";
import type { WritingSystem } from "./scripts.js";
import { LATIN_TWINS, LIKE_ASCII } from "./tables.js";

// Chromium's whole-script confusables, where they go beyond UTS #39, which lists only the closest likenesses.
// Its Thai set is the larger one, for the fonts of Linux. Greek chi is our addition.
const LOOSELY_LIKE_ASCII = [
  "էլյՙ", // Armenian
  "ыюкмтԍԗъьпѡ", // Cyrillic
  "ሠሰስበነተከዕዘጠፐꬅ", // Ethiopic
  "იოძხჽჿ", // Georgian
  "κωτχ", // Greek
  "\u05D3\u05D7\u05D9\u05F0\u05F2\u05F3", // Hebrew
  "ऽॱડટ૧ಽ೧ധനറ୮டப౧", // Indic scripts
  "ခဂထပ၂ၔၜ\u1090\u1091\u1095\u1096\u1097", // Myanmar
  "ทนบพรหเแดลปฟม", // Thai
].join("");

// Chromium's digit look-alikes.
const LIKE_DIGITS = /^[\dθ२২੨૨೩೭շзҙӡउওਤ੩૩౩ဒვპੜკ੫丩ㄐճ৪੪୫૭୨౨]+$/;

// Where Chromium expects a script, besides under a top-level domain that is written in it.
const HOMES_OF_SCRIPTS: Readonly<Record<string, readonly string[]>> = {
  Armn: ["am"],
  Cyrl: ["bg", "by", "kz", "ru", "su", "ua", "uz"],
  Ethi: ["er", "et"],
  Geor: ["ge"],
  Grek: ["gr"],
  Hebr: ["il"],
  Mymr: ["mm"],
  Thai: ["th"],
};

// Latin characters that pass for ASCII, and where they are expected. All but "ı" are Chromium's.
const HOMES_OF_LETTERS: Readonly<Record<string, readonly string[]>> = {
  þ: ["is", "fo"],
  ð: ["is", "fo"],
  ə: ["az"],
  "·": ["cat"],
  ı: ["tr", "az"],
};

function hasLatinTwin(label: string, topLevel: string): boolean {
  // Turkish is written under every domain. Its other letters, such as "ş", show that a label is not ASCII.
  const suspects = isAscii(label.replaceAll("ı", "")) ? label : label.replaceAll("ı", "");
  return [...suspects].some((character) => {
    const homes = HOMES_OF_LETTERS[character];
    return homes === undefined ? LATIN_TWINS.includes(character) : !homes.includes(topLevel);
  });
}

/** Whether all that shows the script of `text` is among `lookAlikes`. A vowel sign shows it, and an accent does not. */
function isMadeOf(lookAlikes: string, text: string): boolean {
  const letters = [...text.replace(/[\d_\p{sc=Zinh}-]/gu, "")].filter(
    (character) => isAllowed(character) || !/\p{M}/u.test(character),
  );
  return letters.length > 0 && letters.every((letter) => lookAlikes.includes(letter));
}

/** UTS #39 §4.1. The looser likenesses count only in a label without accented letters, as most Greek words have one. */
function isWholeScriptConfusable(label: string): boolean {
  return isMadeOf(LIKE_ASCII + LOOSELY_LIKE_ASCII, label) || isMadeOf(LIKE_ASCII, label.normalize("NFD"));
}

/** Whether a label of one writing system could be taken for ASCII by those who visit its top-level domain. */
export function imitatesAscii(label: string, { script, own }: WritingSystem, topLevel: string): boolean {
  if (LIKE_DIGITS.test(label)) return true;
  if (script === "Latn") return hasLatinTwin(label, topLevel);
  const isAtHome = own.test(topLevel) || HOMES_OF_SCRIPTS[script]?.includes(topLevel);
  return !isAtHome && isWholeScriptConfusable(label);
}
