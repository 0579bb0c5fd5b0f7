// UAX #31, table 5: the scripts in everyday use that stand alone. Balinese too, since a public suffix is written in it.
const SCRIPTS =
  "Latn Arab Armn Bali Beng Cyrl Deva Ethi Geor Grek Gujr Guru Hebr Khmr Knda Laoo Mlym Mymr Orya Sinh Taml Telu Thaa Thai Tibt";
// UTS #39 §5.1: Chinese, Japanese and Korean. §5.2 lets each mix with Latin, of which Chromium allows only ASCII.
const WITH_ASCII = ["Hani Bopo", "Hani Hira Kana", "Hani Hang"];

/** One script, or the several that one language writes together. */
export interface WritingSystem {
  /** The ISO 15924 code of its first script. */
  readonly script: string;
  /** Matches a label that has nothing foreign to it. */
  readonly whole: RegExp;
  /** Matches a character of its first script. */
  readonly own: RegExp;
}

let systems: WritingSystem[] | undefined;

function systemOf(names: string, ascii: string): WritingSystem {
  const [script = "", ...others] = names.split(" ");
  const sets = ["Zyyy", "Zinh", script, ...others].map((name) => `\\p{scx=${name}}`);
  return {
    script,
    whole: new RegExp(`^[${ascii}${sets.join("")}]*$`, "u"),
    own: new RegExp(`\\p{sc=${script}}`, "u"),
  };
}

/** UTS #39 §5.2: what a label is written in, or undefined if it is not Highly Restrictive. */
export function writingSystemOf(label: string): WritingSystem | undefined {
  systems ??= [
    ...SCRIPTS.split(" ").map((script) => systemOf(script, "")),
    ...WITH_ASCII.map((names) => systemOf(names, "a-z")),
  ];
  return systems.find(({ whole }) => whole.test(label));
}

/** UTS #39 §5.3. In the scripts above, each set of ten digits has a row of sixteen code points to itself. */
export function mixesNumbers(label: string): boolean {
  const rows = label.match(/\p{Nd}/gu)?.map((digit) => (digit.codePointAt(0) ?? 0) >> 4);
  return new Set(rows).size > 1;
}
