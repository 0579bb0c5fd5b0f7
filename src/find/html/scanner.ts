import { Parser, QuoteType, Tokenizer } from "htmlparser2";
import { lowerAscii, matchEnd } from "../../syntax/core/text.js";
import { inRefresh, LINK_ATTRIBUTES } from "./attributes.js";

const FOREIGN_ROOTS = ["svg", "math"];

// Nearly every entity in a link is "&amp;", which need not be looked up.
const NAMED_ENTITY = /&(?!amp;)[a-z]{1,32};/iy;

/** Whether the entity at `index` is one of the few that stand for two code points, such as "&fjlig;". */
function isPairAt(html: string, index: number): boolean {
  const entity = html.slice(index, matchEnd(NAMED_ENTITY, html, index));
  const pieces: string[] = [];
  if (entity !== "") new Parser({ ontext: (piece) => pieces.push(piece) }).end(entity);
  return [...pieces.join("")].length === 2;
}

/** A link as the page has it, not yet resolved. */
export interface Reference {
  /** As written, entities and all. */
  readonly text: string;
  readonly start: number;
  readonly end: number;
  readonly decoded: string;
  readonly element: string;
  readonly attribute: string;
}

/** An attribute's decoded value, which remembers where its pieces stood. */
class Value {
  text = "";
  /** For each piece: its index in `text`, and its offset in the page. An entity's offset is that of its "&". */
  readonly #pieces: [index: number, offset: number][] = [];

  add(piece: string, offset: number): void {
    this.#pieces.push([this.text.length, offset]);
    this.text += piece;
  }

  /** Maps indices to offsets in the page. They must come in rising order. */
  locator(): (index: number) => number {
    let at = 0;
    return (index) => {
      while ((this.#pieces[at + 1]?.[0] ?? Number.POSITIVE_INFINITY) <= index) at++;
      const [start, offset] = this.#pieces[at] ?? [0, 0];
      return offset + index - start;
    };
  }
}

/**
 * Finds the references of a page, a chunk at a time. It uses the tokenizer alone: links need no tree, and a parser's
 * stack of open elements would grow with the page.
 */
export class HtmlScanner {
  /** The `href` of the first `base` element that has one. */
  base: string | undefined;
  /** Whether the `body` element has opened, after which a `base` is not to be expected. */
  isInBody = false;
  /** No reference that is still to come starts before this offset. */
  settled = 0;
  /** Whether the text so far ends among the attributes of a tag. */
  isInTag = false;

  readonly #tokenizer: Tokenizer;
  #buffer = "";
  #bufferStart = 0;
  #found: Reference[] = [];
  #element = "";
  #attributes = new Map<string, Value>();
  #value = new Value();
  /** How far the current attribute has been read. */
  #cursor = 0;
  #isAmidEntity = false;
  /** How many `svg` and `math` elements are open. Within them `<title/>` and `<style/>` start no raw text. */
  #foreignDepth = 0;

  constructor() {
    const settle = (_: number, end: number): void => {
      this.settled = end;
    };
    this.#tokenizer = new Tokenizer(
      { decodeEntities: true },
      {
        onopentagname: (start, end) => {
          this.#element = lowerAscii(this.#slice(start, end));
          this.#attributes = new Map();
          this.isInTag = true;
        },
        onattribname: (start, end) => {
          const name = lowerAscii(this.#slice(start, end));
          this.#value = new Value();
          this.#cursor = end;
          // HTML §13.2.5.33: of two attributes with one name, the first counts.
          if (!this.#attributes.has(name)) this.#attributes.set(name, this.#value);
        },
        onattribdata: (start, end) => {
          this.#value.add(this.#slice(start, end), start);
          this.#cursor = end;
        },
        onattribentity: (codePoint) => this.#addEntity(codePoint),
        onattribend: (quote, end) =>
          this.#value.add("", quote === QuoteType.Single || quote === QuoteType.Double ? end - 1 : end),
        onopentagend: (end) => {
          if (FOREIGN_ROOTS.includes(this.#element)) this.#foreignDepth++;
          this.#endTag(end);
        },
        onselfclosingtag: (end) => this.#endTag(end),
        onclosetag: (start, end) => {
          if (this.#foreignDepth > 0 && FOREIGN_ROOTS.includes(lowerAscii(this.#slice(start, end))))
            this.#foreignDepth--;
          this.settled = end;
        },
        isInForeignContext: () => this.#foreignDepth > 0,
        ontext: settle,
        oncomment: settle,
        oncdata: settle,
        ondeclaration: settle,
        onprocessinginstruction: settle,
        ontextentity: settle,
        onend: () => {},
      },
    );
  }

  /** The references of the tags that this chunk completes. */
  write(chunk: string): Reference[] {
    this.#buffer = this.#slice(this.settled) + chunk;
    this.#bufferStart = this.settled;
    this.#tokenizer.write(chunk);
    return this.#found.splice(0);
  }

  #slice(start: number, end = Number.POSITIVE_INFINITY): string {
    return this.#buffer.slice(start - this.#bufferStart, end - this.#bufferStart);
  }

  /** The tokenizer gives no place for an entity, but it starts at the next "&", or is the second half of the last. */
  #addEntity(codePoint: number): void {
    const isSecondHalf = this.#isAmidEntity;
    if (!isSecondHalf) {
      const index = this.#buffer.indexOf("&", this.#cursor - this.#bufferStart);
      this.#cursor = this.#bufferStart + index + 1;
    }
    this.#isAmidEntity = !isSecondHalf && isPairAt(this.#buffer, this.#cursor - 1 - this.#bufferStart);
    this.#value.add(String.fromCodePoint(codePoint), this.#cursor - 1);
  }

  #endTag(end: number): void {
    const element = this.#element;
    this.settled = end;
    this.isInTag = false;
    if (element === "body") this.isInBody = true;
    if (element === "base") {
      this.base ??= this.#attributes.get("href")?.text;
      return;
    }
    const isRefresh = element === "meta" && this.#attributes.get("http-equiv")?.text.toLowerCase() === "refresh";
    for (const [attribute, value] of this.#attributes) {
      const spansIn = isRefresh && attribute === "content" ? inRefresh : LINK_ATTRIBUTES.get(attribute);
      const locate = value.locator();
      for (const [from, to] of spansIn?.(value.text) ?? []) {
        const [start, stop] = [locate(from), locate(to)];
        this.#found.push({
          text: this.#slice(start, stop),
          start,
          end: stop,
          decoded: value.text.slice(from, to),
          element,
          attribute,
        });
      }
    }
  }
}
