import { matchEnd, nameOf } from "../../syntax/core/text.js";
import { Decoded, type Escaping } from "../values/decoded.js";
import { Pending } from "../values/pending.js";

export type TextKind = "name" | "string" | "comment";

/** What may come next. After a value, that is a comma or a closing bracket. */
type Expected = "value" | "name" | "colon" | "comma";

// RFC 8259 §2; and the record separator of RFC 7464, and the byte order marks that joining files leaves.
const SPACES = /[\t\n\r \x1E\uFEFF]*/y;
const STRING_RUN = /[^"\\\n\r]*/y;
const STRING_ESCAPE = /\\(?:["\\/bfnrt]|u[\dA-Fa-f]{4})/y;
const LINE = /[^\n\r]*/y;
const WORD = /[\w.+-]*/y;
// §3 and §6; and the words that Python writes for numbers that JSON lacks.
const LITERAL = /^(?:true|false|null|NaN|-?Infinity|-?\d+(?:\.\d+)?(?:[Ee][+-]?\d+)?)$/;

const CONTROLS: Readonly<Record<string, string>> = { b: "\b", f: "\f", n: "\n", r: "\r", t: "\t" };

/** §7 */
const ESCAPES: Escaping = {
  pattern: new RegExp(STRING_ESCAPE.source, "g"),
  decode: (match) =>
    match.length > 2
      ? String.fromCharCode(Number.parseInt(match.slice(2), 16))
      : (CONTROLS[match.charAt(1)] ?? match.charAt(1)),
};

/**
 * Walks any number of JSON texts, a chunk at a time, and reports their strings with their places. It checks the
 * grammar, but takes comments and final commas, which files of settings have.
 */
export class JsonScanner {
  readonly pending = new Pending();
  /** The first thing that is wrong. After it, nothing more is reported. */
  fault: string | undefined;
  /** Which member or item of the outermost value is being read, from 1. */
  member = 1;
  readonly #onText: (text: Decoded, kind: TextKind) => void;
  readonly #maxDepth: number;
  /** The bracket that will close each open object or array. */
  readonly #closers: string[] = [];
  #expected: Expected = "value";
  #mayClose = false;

  constructor(onText: (text: Decoded, kind: TextKind) => void, maxDepth: number) {
    this.#onText = onText;
    this.#maxDepth = maxDepth;
  }

  get depth(): number {
    return this.#closers.length;
  }

  write(chunk: string): void {
    if (this.pending.add(chunk)) this.flush();
  }

  /** Reports all that is whole. `write` may put that off after a long token. */
  flush(): void {
    const { text } = this.pending;
    let index = matchEnd(SPACES, text, 0);
    while (index < text.length && this.fault === undefined) {
      const end = this.#token(text, index);
      if (end === undefined || this.fault !== undefined) break;
      index = matchEnd(SPACES, text, end);
    }
    this.pending.pass(index);
  }

  end(): void {
    this.flush();
    // A line break ends a number or a comment, and nothing else.
    if (!this.pending.text.startsWith('"')) this.pending.add("\n");
    this.flush();
    if (this.depth > 0 || this.pending.text !== "") this.fault ??= "it ends within a value";
  }

  /** Each of these gives the end of its token, or undefined if the text ends first. */
  #token(text: string, start: number): number | undefined {
    const first = text.charAt(start);
    if (first === '"') return this.#string(text, start);
    if (first === "/") return this.#comment(text, start);
    if (first === "{" || first === "[") {
      this.#require("value", first);
      if (this.depth === 0) this.member = 1;
      if (this.#closers.push(first === "{" ? "}" : "]") > this.#maxDepth)
        this.fault ??= `it nests deeper than ${this.#maxDepth}`;
      this.#expectMember();
    } else if (first === ",") {
      this.#require("comma", first);
      if (this.depth === 1) this.member++;
      this.#expectMember();
    } else if (first === ":") {
      this.#require("colon", first);
      this.#expect("value", false);
    } else if (first === this.#closers.at(-1) && this.#mayClose) {
      this.#closers.pop();
      this.#endValue();
    } else {
      const end = matchEnd(WORD, text, start);
      if (end === text.length) return undefined;
      this.#require(LITERAL.test(text.slice(start, end)) ? "value" : undefined, first);
      this.#endValue();
      return end;
    }
    return start + 1;
  }

  #string(text: string, start: number): number | undefined {
    let end = matchEnd(STRING_RUN, text, start + 1);
    while (text[end] === "\\") {
      const next = matchEnd(STRING_ESCAPE, text, end);
      if (next === end) break;
      end = matchEnd(STRING_RUN, text, next);
    }
    if (text[end] !== '"') {
      // The longest escape has six characters.
      if (text[end] === "\\" && text.length - end >= 6) this.fault ??= "a string has an unknown escape";
      else if (end < text.length && text[end] !== "\\") this.fault ??= "a string is not closed on its line";
      return undefined;
    }
    const kind = this.#expected === "name" ? "name" : "string";
    if (kind === "name") this.#expect("colon", false);
    else {
      this.#require("value", '"');
      this.#endValue();
    }
    if (this.fault === undefined)
      this.#onText(new Decoded(text.slice(start + 1, end), this.pending.start + start + 1, ESCAPES), kind);
    return end + 1;
  }

  #comment(text: string, start: number): number | undefined {
    const second = text[start + 1];
    if (second !== "/" && second !== "*") {
      if (second !== undefined) this.#require(undefined, "/");
      return undefined;
    }
    const end = second === "/" ? matchEnd(LINE, text, start) : text.indexOf("*/", start + 2);
    if (end < 0 || end === text.length) return undefined;
    this.#onText(new Decoded(text.slice(start + 2, end), this.pending.start + start + 2), "comment");
    return second === "/" ? end : end + 2;
  }

  #require(expected: Expected | undefined, found: string): void {
    if (this.#expected !== expected) this.fault ??= `${nameOf(found)} stands where a ${this.#expected} should`;
  }

  #expect(expected: Expected, mayClose: boolean): void {
    this.#expected = expected;
    this.#mayClose = mayClose;
  }

  #expectMember(): void {
    this.#expect(this.#closers.at(-1) === "}" ? "name" : "value", true);
  }

  #endValue(): void {
    this.#expect(this.depth === 0 ? "value" : "comma", true);
  }
}
