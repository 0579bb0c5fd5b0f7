import { type FindOptions, findLinks } from "../links/find.js";
import type { Span } from "./link-syntax.js";

/** What the rendered HTML says of a link. */
export interface Rendering {
  element: string;
  attribute: string;
  rel: string | null;
  anchorText: string | null;
}

/** A link in a leaf's content. Those that HTML or `findLinks` gave have their `href`; the others are to be resolved. */
export type Found = Span & { readonly rendering: Rendering } & (
    | { readonly href: string | null }
    | { readonly destination: string }
  );

/** A link that depends on the rest of the document, through the label that it `defines` or lies in a reference to. */
export type Labelled = Found & { readonly defines?: string; readonly isTextOf?: string };

// As in `findHtmlLinks`.
const MAX_ANCHOR_TEXT_LENGTH = 1000;

export function anchor(text: string | null): Rendering {
  const anchorText = text?.slice(0, MAX_ANCHOR_TEXT_LENGTH).replace(/[ \uD800-\uDBFF]$/, "") ?? null;
  return { element: "a", attribute: "href", rel: null, anchorText };
}

export function image(): Rendering {
  return { element: "img", attribute: "src", rel: null, anchorText: null };
}

/** The bare links of text in which nothing is escaped, and which no renderer makes anchors of. */
export function literalLinks(text: string, span: Span, options: FindOptions): Found[] {
  return findLinks(text.slice(span.start, span.end), options).map(({ start, end, href }) => ({
    start: span.start + start,
    end: span.start + end,
    href,
    rendering: anchor(null),
  }));
}

/** A stretch of text between markup, decoded, which remembers where its pieces stood. */
export class TextRun {
  #text = "";
  #pieces: (Span & { index: number; length: number })[] = [];

  add(value: string, start: number, end: number): void {
    if (value === "") return;
    this.#pieces.push({ start, end, index: this.#text.length, length: value.length });
    this.#text += value;
  }

  /** Ends the run, and gives its bare links. */
  take(options: FindOptions): Found[] {
    if (this.#text === "") return [];
    const [text, pieces] = [this.#text, this.#pieces];
    [this.#text, this.#pieces] = ["", []];
    let at = 0;
    /** Where the character at `index` was written. Indices must come in rising order. */
    const sourceOf = (index: number): Span => {
      while ((pieces[at + 1]?.index ?? text.length) <= index) at++;
      const piece = pieces[at];
      if (piece === undefined || piece.length !== piece.end - piece.start) return piece ?? { start: 0, end: 0 };
      const start = piece.start + index - piece.index;
      return { start, end: start + 1 };
    };
    return findLinks(text, options).map((link) => ({
      start: sourceOf(link.start).start,
      end: sourceOf(link.end - 1).end,
      href: link.href,
      rendering: anchor(link.text.replace(/\s+/g, " ")),
    }));
  }
}
