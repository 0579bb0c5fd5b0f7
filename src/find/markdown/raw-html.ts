import { matchEnd } from "../../syntax/core/text.js";

// CommonMark §6.6. White space holds at most one line ending, since a blank line would have ended the block.
const OPEN_TAG_NAME = /<[A-Za-z][A-Za-z\d-]*/y;
const ATTRIBUTE_NAME = /[ \t\r\n]+[A-Za-z_:][\w.:-]*/y;
const ATTRIBUTE_VALUE = /[ \t\r\n]*=[ \t\r\n]*(?:[^ \t\r\n"'=<>`]+|'[^']*'|"[^"]*")/y;
const OPEN_TAG_END = /[ \t\r\n]*\/?>/y;
const CLOSING_TAG = /<\/[A-Za-z][A-Za-z\d-]*[ \t\r\n]*>/y;

/** How a comment, a processing instruction, a CDATA section and a declaration start and end. */
export const NON_ELEMENTS: readonly (readonly [start: RegExp, end: string])[] = [
  [/<!--/y, "-->"],
  [/<\?/y, "?>"],
  [/<!\[CDATA\[/y, "]]>"],
  [/<![A-Za-z]/y, ">"],
];

// §4.6, conditions 1 and 6.
const LITERAL_START = /^<(?:pre|script|style|textarea)(?![^ \t>])/i;
const LITERAL_END = /<\/(?:pre|script|style|textarea)>/i;
const NAMED_START = /^<\/?([a-z\d]{1,10})(?:[ \t>]|\/>|$)/i;
const BLOCK_NAMES = new Set(
  `address article aside base basefont blockquote body caption center col colgroup dd details dialog dir div dl dt
  fieldset figcaption figure footer form frame frameset h1 h2 h3 h4 h5 h6 head header hr html iframe legend li link main
  menu menuitem nav noframes ol optgroup option p param search section summary table tbody td tfoot th thead title tr
  track ul`.split(/\s+/),
);

/** Where the open or closing tag at `start` ends, or `start` if there is none. */
export function tagEnd(text: string, start: number): number {
  let index = matchEnd(OPEN_TAG_NAME, text, start);
  if (index === start) return matchEnd(CLOSING_TAG, text, start);
  for (;;) {
    const nameEnd = matchEnd(ATTRIBUTE_NAME, text, index);
    if (nameEnd === index) break;
    index = matchEnd(ATTRIBUTE_VALUE, text, nameEnd);
  }
  const end = matchEnd(OPEN_TAG_END, text, index);
  return end > index ? end : start;
}

/** The value of an open tag's attribute, without its quotes. */
export function attributeOf(tag: string, name: string): string | undefined {
  for (let index = matchEnd(OPEN_TAG_NAME, tag, 0); ; ) {
    const nameEnd = matchEnd(ATTRIBUTE_NAME, tag, index);
    if (nameEnd === index) return undefined;
    const isWanted = tag.slice(index, nameEnd).trim().toLowerCase() === name;
    index = matchEnd(ATTRIBUTE_VALUE, tag, nameEnd);
    if (!isWanted) continue;
    const value = tag.slice(nameEnd, index).trimStart().slice("=".length).trimStart();
    return /^["']/.test(value) ? value.slice(1, -1) : value;
  }
}

/** §4.6: if an HTML block starts with this line, the test for its last line. */
export function htmlBlockAt(line: string, isInParagraph: boolean): ((line: string) => boolean) | undefined {
  if (!line.startsWith("<")) return undefined;
  if (LITERAL_START.test(line)) return (last) => LITERAL_END.test(last);
  for (const [start, end] of NON_ELEMENTS) if (matchEnd(start, line, 0) > 0) return (last) => last.includes(end);
  const isNamed = BLOCK_NAMES.has(NAMED_START.exec(line)?.[1]?.toLowerCase() ?? "");
  const isLoneTag = !isInParagraph && tagEnd(line, 0) === line.trimEnd().length;
  return isNamed || isLoneTag ? (last) => last === "" : undefined;
}

/** Whether a block starts as a comment or its like that never ends, and so hides the rest of its container. */
export function isUnclosed(block: string): boolean {
  return NON_ELEMENTS.some(([start, end]) => matchEnd(start, block, 0) > 0 && !block.includes(end));
}

const TRACKED_TAG = /^<(\/?)(a|code|pre|script|style|textarea)(?![^\s/>])/i;

/** The raw HTML elements that are open, of those in which text is not made into links. */
export class OpenElements {
  readonly #names = new Set<string>();

  /** "code" within code; "hidden" within an anchor or what is not shown as prose. */
  get context(): "text" | "code" | "hidden" {
    const codes = Number(this.#names.has("code")) + Number(this.#names.has("pre"));
    if (this.#names.size > codes) return "hidden";
    return codes > 0 ? "code" : "text";
  }

  /** Takes note of a tag, and gives its name, as "a" or "/a", if it is one of those. */
  pass(tag: string): string | undefined {
    const [, slash, written] = TRACKED_TAG.exec(tag) ?? [];
    const name = written?.toLowerCase();
    if (name === undefined) return undefined;
    if (slash) this.#names.delete(name);
    else this.#names.add(name);
    return slash + name;
  }
}
