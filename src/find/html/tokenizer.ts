import { lowerAscii } from "../../syntax/core/text.js";
import { Decoded } from "../values/decoded.js";
import { matchFrom, Pending } from "../values/pending.js";
import { IN_ATTRIBUTE, IN_RAW_TEXT, IN_TEXT } from "./character-references.js";
import { readTag } from "./tag.js";

export interface StartTag {
  readonly name: string;
  readonly attributes: ReadonlyMap<string, Decoded>;
  readonly isSelfClosing: boolean;
}

export interface TokenHandler {
  wantsAttribute(name: string): boolean;
  /** Text that is wanted is held until it is whole. Other text is passed over. */
  wantsText(): boolean;
  isInForeignContent(): boolean;
  /** Says whether this is an HTML element, since only there can a name start raw text. */
  onStartTag(tag: StartTag): boolean;
  onEndTag(name: string): void;
  /** `text` is undefined if it was not wanted. With `isCut` the page ends in it. */
  onText(text: Decoded | undefined, isCut: boolean): void;
}

type State = "data" | "comment" | "bogus comment" | "raw text" | "script" | "escaped" | "double escaped" | "plaintext";

// HTML §13.2.6.2. Scripting counts as disabled, so `noscript` holds markup.
const RAW_TEXT = new Set(["title", "textarea", "style", "xmp", "iframe", "noembed", "noframes"]);

const MARKUP = /<[A-Za-z!/?]/g;
const COMMENT_END = /--!?>/g;
const RAW_TEXT_END = /<\/([a-z]{3,8})[\t\n\f\r />]/gi;
const IN_SCRIPT = /<!--|-->|<\/?script[\t\n\f\r />]/gi;
/** What ends a state may be split between chunks. The longest is `</textarea>`. */
const OVERLAP = 10;
const CDATA = "<![CDATA[";

/** The tokenizer of HTML §13.2.5, for tags and text, a chunk at a time. It searches for what ends each state. */
export class HtmlTokenizer {
  readonly pending = new Pending();
  readonly #handler: TokenHandler;
  #state: State = "data";
  /** The name of the last start tag. */
  #element = "";
  #index = 0;
  #isLast = false;

  constructor(handler: TokenHandler) {
    this.#handler = handler;
  }

  /** What the text so far ends within, if that should have been closed. */
  get unclosed(): string | undefined {
    if (this.#state === "plaintext") return undefined;
    if (this.#state === "data") return /^<[A-Za-z!/?]/.test(this.pending.text) ? "a tag" : undefined;
    return this.#state.endsWith("comment") ? "a comment or a declaration" : `<${this.#element}>`;
  }

  write(chunk: string, isLast = false): void {
    if (!this.pending.add(chunk) && !isLast) return;
    this.#isLast = isLast;
    this.#index = 0;
    while (this.#step(this.pending.text));
    this.pending.pass(this.#index);
  }

  /** Reads a token, and says whether there may be another. */
  #step(text: string): boolean {
    switch (this.#state) {
      case "data":
        return this.#data(text);
      case "comment": {
        const end = matchFrom(COMMENT_END, text, this.#index);
        return end === null ? this.#wait(text) : this.#enter("data", end.index + end[0].length);
      }
      case "bogus comment": {
        const end = text.indexOf(">", this.#index);
        return end < 0 ? this.#wait(text) : this.#enter("data", end + 1);
      }
      case "raw text":
        return this.#rawText(text);
      case "plaintext":
        return this.#wait(text);
      default:
        return this.#script(text);
    }
  }

  #enter(state: State, index: number): true {
    this.#state = state;
    this.#index = index;
    return true;
  }

  #wait(text: string): false {
    this.#index = Math.max(this.#index, text.length - OVERLAP);
    return false;
  }

  #emit(text: string, end: number, escaping = IN_TEXT): void {
    const start = this.#index;
    if (end <= start) return;
    const isWanted = this.#handler.wantsText();
    this.#index = end;
    const decoded = isWanted ? new Decoded(text.slice(start, end), this.pending.start + start, escaping) : undefined;
    this.#handler.onText(decoded, end === text.length);
  }

  #data(text: string): boolean {
    const start = matchFrom(MARKUP, text, this.#index)?.index;
    if (start === undefined) {
      if (this.#isLast) this.#emit(text, text.length);
      else if (!this.#handler.wantsText()) this.#emit(text, text.length - Number(text.endsWith("<")));
      return false;
    }
    this.#emit(text, start);
    const next = text[start + 1];
    if (next === "!") return this.#declaration(text, start);
    if (next === "?") return this.#enter("bogus comment", start + 2);
    if (next !== "/") return this.#startTag(text, start);
    if (start + 2 === text.length) return false;
    if (!/[A-Za-z]/.test(text.charAt(start + 2))) return this.#enter("bogus comment", start + 2);
    const tag = readTag(text, start + 2);
    if (tag === undefined) return false;
    this.#handler.onEndTag(lowerAscii(tag.name));
    return this.#enter("data", tag.end);
  }

  #startTag(text: string, from: number): boolean {
    const spans = new Map<string, [start: number, end: number]>();
    const tag = readTag(text, from + 1, (written, start, end) => {
      const name = lowerAscii(written);
      // §13.2.5.33: of two attributes with one name, the first counts.
      if (this.#handler.wantsAttribute(name) && !spans.has(name)) spans.set(name, [start, end]);
    });
    if (tag === undefined) return false;
    const attributes = new Map<string, Decoded>();
    for (const [name, [start, end]] of spans)
      attributes.set(name, new Decoded(text.slice(start, end), this.pending.start + start, IN_ATTRIBUTE));
    const name = lowerAscii(tag.name);
    this.#element = name;
    if (!this.#handler.onStartTag({ name, attributes, isSelfClosing: tag.isSelfClosing }))
      return this.#enter("data", tag.end);
    if (name === "script" || name === "plaintext") return this.#enter(name, tag.end);
    return this.#enter(RAW_TEXT.has(name) ? "raw text" : "data", tag.end);
  }

  /** §13.2.5.42. A DOCTYPE ends as a bogus comment does, at the first ">". */
  #declaration(text: string, start: number): boolean {
    const head = text.slice(start, start + CDATA.length);
    if (head.length < CDATA.length && !head.includes(">")) return false;
    if (head.startsWith("<!--") && !/^<!---?>/.test(head)) return this.#enter("comment", start + 4);
    if (head !== CDATA || !this.#handler.isInForeignContent()) return this.#enter("bogus comment", start + 2);
    const end = text.indexOf("]]>", start);
    if (end < 0) return false;
    this.#index = start + CDATA.length;
    this.#emit(text, end, IN_RAW_TEXT);
    return this.#enter("data", end + 3);
  }

  #rawText(text: string): boolean {
    let end = matchFrom(RAW_TEXT_END, text, this.#index);
    while (end !== null && end[1]?.toLowerCase() !== this.#element) end = RAW_TEXT_END.exec(text);
    if (!this.#handler.wantsText()) return end === null ? this.#wait(text) : this.#enter("data", end.index);
    if (end !== null || this.#isLast) this.#emit(text, end?.index ?? text.length, IN_RAW_TEXT);
    return end !== null && this.#enter("data", end.index);
  }

  /** §13.2.5.15 to §13.2.5.31: between "<!--" and "-->", a `<script>` takes the next `</script>` for itself. */
  #script(text: string): boolean {
    const match = matchFrom(IN_SCRIPT, text, this.#index);
    if (match === null) return this.#wait(text);
    const [state, token, after] = [this.#state, match[0], match.index + 2];
    // The dashes of "<!--" may also be those of "-->".
    if (token === "<!--") return this.#enter(state === "script" ? "escaped" : state, after);
    if (token === "-->") return this.#enter("script", after);
    if (token[1] !== "/") return this.#enter(state === "escaped" ? "double escaped" : state, after);
    return state === "double escaped" ? this.#enter("escaped", after) : this.#enter("data", match.index);
  }
}
