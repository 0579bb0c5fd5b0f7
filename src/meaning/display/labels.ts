import { isAscii } from "../../syntax/core/text.js";
import { MISLEADING } from "./characters.js";

// UAX #31, table 5: the scripts in everyday use. Balinese too, since a public suffix is written in it.
const SCRIPTS =
  "Arab Armn Bali Beng Cyrl Deva Ethi Geor Grek Gujr Guru Hebr Khmr Knda Laoo Mlym Mymr Orya Sinh Taml Telu Thaa Thai Tibt".split(
    " ",
  );
// UTS #39 §5.2, Highly Restrictive: one script, or Latin with the scripts of Japanese, Chinese or Korean.
const COMBINATIONS = [
  ["Latn", "Hani", "Hira", "Kana"],
  ["Latn", "Hani", "Bopo"],
  ["Latn", "Hani", "Hang"],
  ...SCRIPTS.map((script) => [script]),
];

// What a reader takes for ASCII letters or digits, by script (UTS #39 §4.1, whole-script confusables).
const LIKE_LATIN: Record<string, string> = {
  Cyrl: "аьъсԁеҽԍһіјкӏопрԛгѕѵԝѡхуүбшӕꙇꚙ",
  Grek: "αϲιϳκηορσυνωχγϸ",
  Armn: "ագզհոռսցքօւ",
  Arab: "\u0627\u0647\u06BE\u06C1\u06D5\u0661\u0665\u0667\u06F1\u06F5\u06F7",
  Hebr: "\u05F0וןסט",
  Geor: "ოყძჿ",
  Mymr: "ဝ၀ဂငၚ",
  Mlym: "ഠട൦൭",
  Ethi: "ዐሀ",
  Orya: "ଠ୦୨",
  Deva: "०३",
  Beng: "০৪৭",
  Guru: "੦੧੪",
  Gujr: "૦૩",
  Taml: "௦",
  Telu: "౦",
  Knda: "೦",
  Thai: "๐",
  Laoo: "໐",
  Khmr: "០",
  Hani: "〇",
};

// Outside the identifier profile of UTS #39 §3.1, or refused by its §5.4. Tested on the decomposed label.
const RESTRICTED = [
  // Symbols. U+0F0B divides Tibetan syllables.
  /[^\p{XID_Continue}\u0F0B-]|[\u212E\u{1D165}-\u{1D244}]/u,
  new RegExp(`[${MISLEADING}]`, "u"),
  // Phonetic and medieval twins of ASCII letters, and clicks that look like "|" and "!".
  /[ĸƍƽƿǀ-ǃȣɑɡɢɩɪɯɴʀʏʔʙʜʟẝỿ\u02A3-\u02BA\u02BD-\u02FF\u1D00-\u1DBF\uA720-\uA7FF\uAB30-\uAB6F]/,
  // Marks that hide: a stroke through a letter, a second dot on "i", the same mark twice.
  /[\u0335\u0336]|[iıjl]\u0307|(\p{Mn})\1/u,
];
// Kana and Han that look like "/", "-" or "." unless their own script stands beside them.
const STRAY = /(?<![^\0-\x7F])[ノソゾン丿乀乁丶ー一・](?![^\0-\x7F])/;

let writings: RegExp[] | undefined;

function isHighlyRestrictive(label: string): boolean {
  writings ??= COMBINATIONS.map(
    (scripts) => new RegExp(`^[${["Zyyy", "Zinh", ...scripts].map((script) => `\\p{scx=${script}}`).join("")}]*$`, "u"),
  );
  const decomposed = label.normalize("NFD");
  return (
    !RESTRICTED.some((pattern) => pattern.test(decomposed)) &&
    !(label.length > 1 && STRAY.test(label)) &&
    writings.some((writing) => writing.test(label))
  );
}

function imitatesLatin(label: string, topLevel: string): boolean {
  const letters = [...label.normalize("NFD").replace(/[\d_\p{M}-]/gu, "")];
  const script = Object.keys(LIKE_LATIN).find((name) => letters.every((letter) => LIKE_LATIN[name]?.includes(letter)));
  return letters.length > 0 && script !== undefined && !new RegExp(`\\p{sc=${script}}`, "u").test(topLevel);
}

/** Why each label of a Unicode domain could mislead, or null where it cannot. */
export function faultsOfLabels(labels: readonly string[]): ("mixed-script-host" | "look-alike-host" | null)[] {
  const topLevel = labels.findLast((label) => label !== "") ?? "";
  return labels.map((label) => {
    if (isAscii(label)) return null;
    if (!isHighlyRestrictive(label)) return "mixed-script-host";
    return imitatesLatin(label, topLevel) ? "look-alike-host" : null;
  });
}
