// Section numbers are those of CSS Syntax Level 3.
import { lowerAscii, matchEnd } from "../../syntax/core/text.js";
import { Decoded, type Escaping } from "../values/decoded.js";
import { matchFrom } from "../values/pending.js";

/** A URL of a style sheet: its span without quotes, and its value. */
export interface CssUrl {
  readonly start: number;
  readonly end: number;
  readonly url: string;
}

const TOKEN_START = /\/\*|[\w"'(){};@#\\\x80-\uFFFF-]/g;
const SPACES = /[\t\n\f\r ]*/y;
const NAME_RUN = /[\w\x80-\uFFFF-]*/y;
// §4.3.6: all but white space, quotes, parentheses, the backslash and what is not printable.
const URL_RUN = /[!#-&*-[\]-~\x80-\uFFFF]*/y;
const BAD_URL_RUN = /[^)\\]*/y;
const STRING_RUNS = { '"': /[^"\\\n\f\r]*/y, "'": /[^'\\\n\f\r]*/y };
// §4.3.7. Only in a string may a line break be escaped.
const ESCAPE = /\\(?:[\dA-Fa-f]{1,6}(?:\r\n|[\t\n\f\r ])?|[^\n\f\r]|$)/y;
const STRING_ESCAPE = /\\(?:[\dA-Fa-f]{1,6}(?:\r\n|[\t\n\f\r ])?|\r\n|.|$)/sy;

const ESCAPES: Escaping = {
  pattern: new RegExp(STRING_ESCAPE.source, "gs"),
  decode(match) {
    if (!/^\\[\dA-Fa-f]/.test(match)) return /[\n\f\r]/.test(match) ? "" : match.slice(1);
    const value = Number.parseInt(match.slice(1), 16);
    return value === 0 || value > 0x10ffff ? "\uFFFD" : String.fromCodePoint(value).toWellFormed();
  },
};

/** The functions whose own strings are URLs (CSS Values §4.5, CSS Images 4 §2.4). */
const TAKE_URLS = new Set(["url", "src", "image-set", "-webkit-image-set"]);

const unescaped = (css: string, start: number, end: number): string =>
  new Decoded(css.slice(start, end), 0, ESCAPES).text;

/** Where a run of plain characters and escapes ends. One regex for both would overflow its stack on a long run. */
function runEnd(css: string, start: number, plain: RegExp, escaped = ESCAPE): number {
  for (let index = start; ; ) {
    const end = matchEnd(plain, css, index);
    index = matchEnd(escaped, css, end);
    if (index === end) return end;
  }
}

/**
 * The URLs of `url()`, `@import` and `image-set()`, in a style sheet or a list of declarations. The end of the text
 * closes a token, unless the text `isCut`.
 */
export function* urlsInCss(css: string, isCut = false): Generator<CssUrl> {
  /** The at-rule whose prelude this is, and where its keyword ends. */
  let [rule, ruleEnd] = ["", 0];
  let depth = 0;
  /** The depths of the open functions that take URLs. */
  const takers: number[] = [];

  function* found(start: number, end: number): Generator<CssUrl> {
    // These rules name a namespace, or test for support; nothing is fetched.
    if (rule === "namespace" || rule === "supports" || (isCut && end === css.length)) return;
    const url = unescaped(css, start, end);
    // CSS Values §4.5.1: a fragment alone is an element of the same document, whatever the base.
    if (url.trim() !== "" && !url.startsWith("#")) yield { start, end, url };
  }

  for (let index = 0; ; ) {
    const match = matchFrom(TOKEN_START, css, index);
    if (match === null) return;
    const [token, start] = [match[0], match.index];
    const isFirstInRule = rule !== "" && index === ruleEnd;
    index = start + 1;
    if (token === "/*") {
      index = css.indexOf("*/", start + 2) + 2;
      if (index === 1) return;
      if (isFirstInRule) ruleEnd = index;
    } else if (token === '"' || token === "'") {
      // §4.3.5: a line break makes a bad string.
      const end = runEnd(css, index, STRING_RUNS[token], STRING_ESCAPE);
      const isUrl = takers.at(-1) === depth || (rule === "import" && isFirstInRule);
      if (isUrl && (css[end] ?? token) === token) yield* found(index, end);
      index = end + 1;
    } else if (token === "(") depth++;
    else if (token === ")") {
      if (takers.at(-1) === depth--) takers.pop();
    } else if (token === ";" || token === "{" || token === "}") rule = "";
    else {
      const nameStart = token === "@" || token === "#" ? index : start;
      const nameEnd = runEnd(css, nameStart, NAME_RUN);
      index = Math.max(index, nameEnd);
      if (token === "@") [rule, ruleEnd] = [lowerAscii(unescaped(css, nameStart, nameEnd)), index];
      if (nameStart > start || css[nameEnd] !== "(") continue;
      const name = lowerAscii(unescaped(css, start, nameEnd));
      index = matchEnd(SPACES, css, nameEnd + 1);
      if (name !== "url" || css[index] === '"' || css[index] === "'") {
        depth++;
        if (TAKE_URLS.has(name)) takers.push(depth);
        continue;
      }
      // §4.3.6, consume a url token; and §4.3.14, the remnants of a bad one.
      const end = runEnd(css, index, URL_RUN);
      const closing = matchEnd(SPACES, css, end);
      if ((css[closing] ?? ")") === ")") yield* found(index, end);
      index = runEnd(css, closing, BAD_URL_RUN, STRING_ESCAPE) + 1;
    }
  }
}
