import type { Leaf } from "./blocks.js";
import { decodeDestination, decodeReferences } from "./escapes.js";
import { anchor, type Found, image, type Labelled, literalLinks, type Rendering, TextRun } from "./found.js";
import { tagLinks } from "./html-links.js";
import { type Bracket, type Closing, type Inline, inlinesOf } from "./inlines.js";
import type { Labels } from "./labels.js";
import { definitionAt, type Span } from "./link-syntax.js";
import { plainText } from "./plain-text.js";
import { OpenElements } from "./raw-html.js";
import type { MarkdownOptions } from "./types.js";

function linkTo(text: string, { start, end }: Span, rendering: Rendering): Found {
  return { start, end, destination: decodeDestination(text.slice(start, end)), rendering };
}

/** Whether it found no partner, and so stands for itself. */
function isText(inline: Inline): boolean {
  if (inline.kind === "bracket") return inline.closed === undefined;
  return inline.kind === "delimiters" && inline.run.unpaired === inline.run.length;
}

/** Walks the inlines of one leaf, as a renderer would. */
class InlineLinks {
  readonly found: Labelled[] = [];
  readonly #leaf: Leaf;
  readonly #inlines: readonly Inline[];
  readonly #labels: Labels;
  readonly #options: MarkdownOptions;
  readonly #run = new TextRun();
  readonly #elements = new OpenElements();
  /** The outermost references whose labels are not defined yet, and how many of them the bare links have passed. */
  readonly #references: (Span & { label: string })[] = [];
  #passedReferences = 0;
  /** Where the text of the current link ends. */
  #linkEnd = 0;
  /** The raw `<a>` that is open: the index of its tag, and its links. */
  #rawAnchor: { index: number; start: number; links: Found[] } | undefined;

  constructor(leaf: Leaf, inlines: readonly Inline[], labels: Labels, options: MarkdownOptions) {
    this.#leaf = leaf;
    this.#inlines = inlines;
    this.#labels = labels;
    this.#options = options;
  }

  walk(start: number): void {
    const text = this.#leaf.content;
    let done = start;
    for (const [index, inline] of this.#inlines.entries()) {
      if (inline.start < done || isText(inline)) continue;
      this.#addText(done, inline.start);
      done = this.#visit(inline, index);
    }
    this.#addText(done, text.length);
    this.#endRun();
    this.#endRawAnchor(text.length);
  }

  /** Gives the offset at which to go on. */
  #visit(inline: Inline, index: number): number {
    const { start, end } = inline;
    if (inline.kind === "bracket" && inline.closed) return this.#bracket(inline, inline.closed, index);
    if (inline.kind === "character") this.#addText(start, end, inline.value);
    else this.#endRun();

    if (inline.kind === "html") this.#html(inline, index);
    else if (inline.kind === "uri-autolink" || inline.kind === "email-autolink") this.#autolink(inline);
    else if (inline.kind === "code" && this.#options.code && start >= this.#linkEnd)
      this.#addBare(literalLinks(this.#leaf.content, inline.content, this.#options));
    return end;
  }

  #addText(start: number, end: number, value = this.#leaf.content.slice(start, end)): void {
    if (start >= this.#linkEnd) this.#run.add(value, start, end);
  }

  #endRun(): void {
    this.#addBare(this.#run.take(this.#options));
  }

  #addBare(links: readonly Found[]): void {
    const { context } = this.#elements;
    if (context === "hidden" || (context === "code" && !this.#options.code)) return;
    for (const link of links) {
      while ((this.#references[this.#passedReferences]?.end ?? link.end) < link.end) this.#passedReferences++;
      const reference = this.#references[this.#passedReferences];
      this.found.push(reference && reference.start < link.start ? { ...link, isTextOf: reference.label } : link);
    }
  }

  #bracket({ start, end, isImage }: Bracket, closed: Closing, index: number): number {
    const text = this.#leaf.content;
    const { destination, label, textEnd } = closed;
    const render = () =>
      isImage ? image() : anchor(plainText(text, this.#inlines, index + 1, { start: end, end: textEnd }));
    const isNested = start < (this.#references.at(-1)?.end ?? 0) || start < this.#linkEnd;
    // Brackets within brackets are seldom a link, and the text of each level would take quadratic time.
    if (label !== undefined && (isImage || !isNested)) this.#labels.use(label, render);
    if (label !== undefined && !this.#labels.isDefined(label)) {
      if (!isNested) this.#references.push({ start, end: closed.end, label });
      this.#addText(start, end);
      return end;
    }
    this.#endRun();
    if (destination !== undefined) this.found.push(linkTo(text, destination, render()));
    this.#linkEnd = Math.max(this.#linkEnd, closed.end);
    // CommonMark §6.4: an image's description is rendered as plain text, so it holds no links.
    return isImage ? closed.end : end;
  }

  #autolink({ kind, start, end }: Inline): void {
    const written = this.#leaf.content.slice(start + 1, end - 1);
    // GFM §4.10: a cell's bars are unescaped before its inlines are read.
    const shown = decodeReferences(this.#leaf.kind === "cell" ? written.replaceAll("\\|", "|") : written);
    const destination = kind === "email-autolink" ? `mailto:${shown}` : shown;
    this.found.push({ start: start + 1, end: end - 1, destination, rendering: anchor(shown) });
  }

  #html(tag: Span, index: number): void {
    const name = this.#elements.pass(this.#leaf.content.slice(tag.start, tag.end));
    const links = tagLinks(this.#leaf.content, tag, this.#options);
    for (const link of links) this.found.push(link);
    if (name === "a" || name === "/a") this.#endRawAnchor(tag.start);
    if (name === "a") this.#rawAnchor = { index, start: tag.end, links };
  }

  /** The content of a raw `<a>` is Markdown, which `findHtmlLinks` cannot read. */
  #endRawAnchor(end: number): void {
    if (this.#rawAnchor === undefined) return;
    const { index, start, links } = this.#rawAnchor;
    const { anchorText } = anchor(plainText(this.#leaf.content, this.#inlines, index + 1, { start, end }));
    for (const { rendering } of links) if (rendering.attribute === "href") rendering.anchorText = anchorText;
    this.#rawAnchor = undefined;
  }
}

/** The links of a paragraph, a heading or a cell, in no order. A paragraph may start with definitions (§4.7). */
export function inlineLinks(leaf: Leaf, labels: Labels, options: MarkdownOptions): Labelled[] {
  const text = leaf.content;
  const definitions: Labelled[] = [];
  let start = 0;
  while (leaf.kind === "paragraph") {
    const definition = definitionAt(text, start);
    if (definition === undefined) break;
    const { label, destination } = definition;
    definitions.push({ ...linkTo(text, destination, labels.define(label)), defines: label });
    start = definition.end;
  }
  const inlines = inlinesOf(text, start, options, (label) => labels.isDefined(label));
  const links = new InlineLinks(leaf, inlines, labels, options);
  links.walk(start);
  return definitions.concat(links.found);
}
