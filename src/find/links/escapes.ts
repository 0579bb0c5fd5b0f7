import { isAt } from "./candidate.js";
import { MAX_MARKED_LENGTH } from "./markup.js";

// Terminals, source code and logs put escapes in and around links. Links are found in the text as it would be shown.

/** ECMA-48 §5.4, a control sequence; also as source code and logs spell its ESC. */
const CONTROL = /(?:[\x1B␛]|ESC(?=\[)|\\(?:[eE]|0?33|x1[bB]|u001[bB])|\^\[|#033)(?:\[[0-?]{0,32}[@-~]|\(B)/.source;
/** A colour that lost its ESC when it was pasted. Nothing closes its bracket, unlike that of `rate(a[5m])`. */
const BARE_COLOUR = /\[\d[\d;]{0,16}m(?![^\s[\]]{0,64}\])/.source;
const IRC_COLOUR = /\x03\d\d?(?:,\d\d?)?/.source;
/** JSON, Markdown, LaTeX and the shell put a backslash before punctuation. */
const CHARACTER = /\\{1,3}(?:u([\da-fA-F]{4})|([#%&()*./=?_~-]))/.source;
/** Only before what plainly starts a link, since `dir\readme.md` holds no line break. */
const LINE_BREAK = /\\[nrt](?=[A-Za-z]{2,16}:\/\/|mailto:|www\.|[\w.+-]{1,64}@|[a-z\d.-]{4,253}\/)/.source;

const ESCAPE = new RegExp(`((?:${CONTROL}|${BARE_COLOUR}){1,8})|${IRC_COLOUR}|${CHARACTER}|${LINE_BREAK}`, "g");
const INTRODUCERS = ["\\", "\x1B", "\x03", "^[", "#033"];
const COLOUR = /\[\d[\d;]{0,16}m/;
const OPEN_AUTHORITY = /(?<=:\/\/(?:[\w.-]{1,253}[.:-])?)/y;
const MORE_OF_LINK = /\/|:\/\/|[.:?#][a-z\d]/y;
const IN_HOST = /(?<=:\/\/[\w.-]{1,253})/y;
const REST_OF_HOST = /[a-z\d-]{1,63}(?:\.[a-z]|\/)/y;

/** A text without its escapes. */
export interface Unescaped {
  readonly text: string;
  /** Where a span of it stood in the source. Spans must come in order. */
  sourceOf(start: number, end: number): [start: number, end: number];
}

function isInUrl(source: string, index: number): boolean {
  const before = source.slice(Math.max(0, index - MAX_MARKED_LENGTH), index);
  return before.includes("://", Math.max(before.lastIndexOf(" "), before.lastIndexOf("\n")));
}

/** A change of colour is the edge of a word, unless a link plainly goes on, as around a port in bold. */
function shownFor({ 0: written, 1: control, 2: hex, 3: punctuation, index }: RegExpExecArray, source: string): string {
  // Outside a URL, an escaped dot is a regex's.
  if (punctuation === "." && !isInUrl(source, index)) return written;
  if (control === undefined) return hex ? String.fromCharCode(Number.parseInt(hex, 16)) : (punctuation ?? " ");
  const after = index + written.length;
  // grep clears the line after each colour, and colours any part of a word.
  const isInWord = written.endsWith("m\x1B[K") && /[\w/=?&#%.-]/.test(source.charAt(index - 1));
  const isInHost = isAt(IN_HOST, source, index) && isAt(REST_OF_HOST, source, after);
  return isInWord || isInHost || isAt(OPEN_AUTHORITY, source, index) || isAt(MORE_OF_LINK, source, after) ? "" : " ";
}

/** Undefined if the text has no escape. */
export function unescaped(source: string): Unescaped | undefined {
  if (!INTRODUCERS.some((introducer) => source.includes(introducer)) && !COLOUR.test(source)) return undefined;
  /** For each escape: where what it shows ends in the text, and by how much the source is then ahead. */
  const shifts: { end: number; isEmpty: boolean; shift: number }[] = [];
  let [text, done] = ["", 0];
  for (const match of source.matchAll(ESCAPE)) {
    const shown = shownFor(match, source);
    text += source.slice(done, match.index) + shown;
    done = match.index + match[0].length;
    shifts.push({ end: text.length, isEmpty: shown === "", shift: done - text.length });
  }
  let [next, shift] = [0, 0];
  // An escape that shows nothing is left outside a span that it touches.
  function offsetOf(index: number, isEnd: boolean): number {
    for (let at = shifts[next]; at && at.end + Number(isEnd && at.isEmpty) <= index; at = shifts[++next])
      shift = at.shift;
    return index + shift;
  }
  return { text: text + source.slice(done), sourceOf: (start, end) => [offsetOf(start, false), offsetOf(end, true)] };
}
