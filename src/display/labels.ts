import { isAscii } from "../core/text.js";

// UAX #31, table 5: the scripts in everyday use. UTS #39's identifier profile allows no others.
const SCRIPTS =
  "Arab Armn Beng Cyrl Deva Ethi Geor Grek Gujr Guru Hebr Khmr Knda Laoo Mlym Mymr Orya Sinh Taml Telu Thaa Thai Tibt".split(
    " ",
  );
// UTS #39 §5.2, Highly Restrictive: one script, or Latin with the scripts of Japanese, Chinese or Korean.
const COMBINATIONS = [
  ["Latn", "Hani", "Hira", "Kana"],
  ["Latn", "Hani", "Bopo"],
  ["Latn", "Hani", "Hang"],
  ...SCRIPTS.map((script) => [script]),
];

// Letters of other scripts that a reader takes for Latin ones in lower case (UTS #39 §4.1, whole-script confusables).
const LIKE_LATIN: Record<string, string> = {
  Cyrl: "аьъсԁеҽԍһіјкӏопрԛгѕѵԝѡхуү",
  Grek: "αϲιϳκηορσυνωχγ",
  Armn: "ագզհոռսցքօւ",
  Hebr: "וןסט",
  Geor: "ოყძჿ",
  Mymr: "ဝ၀ဂ",
  Mlym: "ഠട",
};

// Outside the identifier profile: symbols, phonetic twins of ASCII letters, clicks that look like "|" and "!",
// strokes through a letter, and a second dot on "i".
const RESTRICTED =
  /[^\p{XID_Continue}\u0F0B-]|[ĸǀ-ǃɑɡɢɩɪɴʀʏʙʜʟ\u02B0-\u02BA\u02BD-\u02FF\u1D00-\u1D7F\uA730\uA731]|[\u0335-\u0338]|[iıjl]\u0307/u;
// Kana and Han that look like "/", "-" or "." unless their own script stands beside them.
const STRAY = /(?<![^\0-\x7F])[ノソゾン丿乀乁丶ー一・](?![^\0-\x7F])/;

let writings: RegExp[] | undefined;

function isHighlyRestrictive(label: string): boolean {
  writings ??= COMBINATIONS.map(
    (scripts) => new RegExp(`^[${["Zyyy", "Zinh", ...scripts].map((script) => `\\p{scx=${script}}`).join("")}]*$`, "u"),
  );
  return (
    !RESTRICTED.test(label) &&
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
