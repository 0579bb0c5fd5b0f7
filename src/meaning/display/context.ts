// Characters that names do use, but only beside certain others.

const KANA = "\\p{scx=Hira}\\p{scx=Kana}";
const JAPANESE = `${KANA}\\p{scx=Hani}`;
const CJK = `${JAPANESE}\\p{scx=Bopo}`;
// Chromium's dangerous patterns: Han and Bopomofo that pass for Latin letters or for punctuation.
const STROKES = "一ㄧ丨乛七丅十〇ㄒㄚㄟㄨㄩㄈㆺㆳ工ㆲ讠丁";
const SLASHES = "ノソゾン丶乀乁丿";

// UTS #39 §5.4
const MAX_MARKS = 4;

let outOfContext: RegExp[] | undefined;
let strokeBesideOther: RegExp | undefined;

/** Each matches a character where it does not belong. */
function buildPatterns(): RegExp[] {
  return [
    // RFC 5892 A.3, A.5 and A.6: the middle dot between two "l"; geresh and gershayim after a Hebrew letter.
    "(?<!l)\\xB7|\\xB7(?!l)",
    "(?<![\\u05D0-\\u05F2]\\p{Mn}?)[\\u05F3\\u05F4]",
    // No script puts a mark on a digit.
    "\\p{Nd}\\p{M}",
    // The rest are Chromium's dangerous patterns. Here an end of the label counts as a foreign neighbour too.
    `(?<![${JAPANESE}])(?!^.$)[${SLASHES}・](?![${JAPANESE}])`,
    "(?<![^\\0-\\x7F])(?!^.$)一(?![^\\0-\\x7F])",
    // Signs that repeat or lengthen the kana before them, and the dot that divides words of kana.
    `(?<!\\p{scx=Kana})[ヽヾ]|(?<![${KANA}])ー`,
    "[a-z]・|・[a-z]",
    // "he", "be" and "pe" are the same in both syllabaries.
    "^\\p{scx=Kana}+[へべぺ]\\p{scx=Kana}+$",
    "^\\p{scx=Hira}+[ヘベペ]\\p{scx=Hira}+$",
    // An accent belongs on a Latin, Greek or Cyrillic letter. On "ı" it hides that the dot is missing.
    "(?:[^\\p{sc=Latn}\\p{sc=Grek}\\p{sc=Cyrl}]|ı)[\\u0300-\\u0339]",
  ].map((source) => new RegExp(source, "u"));
}

/** Like Chromium, this spares a label such as "第1工场", in which only digits stand between the ideographs. */
function hasStrayStroke(label: string): boolean {
  strokeBesideOther ??= new RegExp(`[^${CJK}][${STROKES}]|[${STROKES}][^${CJK}]`, "u");
  return /[a-zへべぺヘベペ・ーヽヾ]/.test(label) && strokeBesideOther.test(label);
}

/** UTS #39 §5.4: too many marks, the same mark twice, or a dot above a letter that hides it. */
function hasHiddenMarks(label: string): boolean {
  const decomposed = label.normalize("NFD");
  for (const { 0: run, index } of decomposed.matchAll(/[\p{Mn}\p{Me}]+/gu)) {
    const marks = [...run];
    if (marks.length > MAX_MARKS || new Set(marks).size < marks.length) return true;
    if (run.includes("\u0307") && /[ijl]/.test(decomposed.charAt(index - 1))) return true;
  }
  return false;
}

/** Whether a character of a label stands where no language puts it. */
export function isOutOfContext(label: string): boolean {
  outOfContext ??= buildPatterns();
  return outOfContext.some((pattern) => pattern.test(label)) || hasStrayStroke(label) || hasHiddenMarks(label);
}
