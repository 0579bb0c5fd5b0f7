import { AUTO } from "../../api/full-edition.js";
import { tryParseIn } from "../../api/parsing.js";
import type { Uri } from "../../syntax/uri/uri.js";
import { documentBase } from "../html/find.js";
import { BlockScanner, type Leaf } from "./blocks.js";
import { type Labelled, literalLinks, type Rendering } from "./found.js";
import { htmlBlockLinks } from "./html-links.js";
import { inlineLinks } from "./inline-links.js";
import { Labels } from "./labels.js";
import { LineSplitter } from "./line.js";
import type { MarkdownLink, MarkdownOptions } from "./types.js";

// A link waits for the other half of its reference until this many more have been found.
const MAX_HELD_LINKS = 10_000;

const SCRIPT = /^[\0- ]*(?:java|vb)script:/i;

interface Held extends Pick<MarkdownLink, "text" | "start" | "end" | "href"> {
  readonly rendering: Rendering;
  readonly defines: string | undefined;
  readonly isTextOf: string | undefined;
}

/** Finds the links of a document, a chunk at a time. It decides by whole leaves, so the chunks may fall anywhere. */
export class MarkdownScanner {
  readonly #options: MarkdownOptions;
  readonly #base: Uri | undefined;
  readonly #lines = new LineSplitter();
  readonly #blocks = new BlockScanner((leaf) => this.#addLeaf(leaf));
  readonly #labels = new Labels();
  #held: Held[] = [];
  /** How many at the start of `#held` have been released. */
  #released = 0;
  readonly #ready: MarkdownLink[] = [];
  #lineStart = 0;

  constructor(options: MarkdownOptions) {
    this.#base = documentBase(undefined, { base: options.base });
    this.#options = { ...options, base: this.#base };
  }

  /** No link that is still to come starts before this offset. */
  get settled(): number {
    return this.#held[this.#released]?.start ?? this.#blocks.heldStart ?? this.#lineStart;
  }

  write(chunk: string, isLast: boolean): MarkdownLink[] {
    for (const line of this.#lines.write(chunk, isLast)) {
      this.#lineStart = line.start;
      this.#blocks.add(line);
    }
    if (isLast) {
      this.#blocks.end();
      this.#release(0);
    }
    return this.#ready.splice(0);
  }

  #linksOf(leaf: Leaf): Labelled[] {
    const { kind, content } = leaf;
    if (kind === "html") return htmlBlockLinks(content, this.#options);
    if (kind === "code" && !this.#options.code) return [];
    if (kind !== "code" && kind !== "front-matter") return inlineLinks(leaf, this.#labels, this.#options);
    return literalLinks(content, { start: 0, end: content.length }, this.#options);
  }

  #addLeaf(leaf: Leaf): void {
    for (const link of this.#linksOf(leaf).sort((a, b) => a.start - b.start)) {
      const href = "href" in link ? link.href : this.#resolve(link.destination);
      if (href === undefined) continue;
      const { start, end, rendering, defines, isTextOf } = link;
      const text = leaf.source.slice(start, end);
      this.#held.push({ text, start: leaf.start + start, end: leaf.start + end, href, rendering, defines, isTextOf });
    }
    this.#release(MAX_HELD_LINKS);
  }

  /** Undefined for what is no link, as in HTML: an empty destination, or a script. */
  #resolve(destination: string): string | null | undefined {
    if (destination.trim() === "" || SCRIPT.test(destination.replace(/[\t\n\r]/g, ""))) return undefined;
    // Renderers escape a backslash (see the examples of CommonMark §6.3), so no browser reads it as a slash.
    return tryParseIn(AUTO, destination.replaceAll("\\", "%5C"), { base: this.#base })?.href ?? null;
  }

  /** Passes on the links that wait for nothing, and as many others as leaves `limit`. */
  #release(limit: number): void {
    for (; ; this.#released++) {
      const link = this.#held[this.#released];
      if (link === undefined) break;
      const { text, start, end, href, rendering, defines, isTextOf } = link;
      if (isTextOf !== undefined && this.#labels.isDefined(isTextOf)) continue;
      const waits = isTextOf !== undefined || (defines !== undefined && !this.#labels.isUsed(defines));
      if (waits && this.#held.length - this.#released <= limit) break;
      const { element, attribute, rel, anchorText } = rendering;
      this.#ready.push({ text, start, end, href, element, attribute, rel, anchorText });
    }
    if (this.#released * 2 > this.#held.length) [this.#held, this.#released] = [this.#held.slice(this.#released), 0];
  }
}
