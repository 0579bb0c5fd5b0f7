import type { Line } from "./line.js";

/** From this indentation on, a line is code and starts no other block (CommonMark §4.4). */
export const CODE_INDENT = 4;

const LIST_MARKER = /(?:[-+*]|\d{1,9}[.)])(?![^ \t])/y;
// §5.2: only a bullet or the number 1, with text after it, interrupts a paragraph.
const INTERRUPTING_MARKER = /(?:[-+*]|0{0,8}1[.)])[ \t]+[^ \t]/y;
const FOOTNOTE_LABEL = /\[\^[^\s[\]]{1,999}\]:/y;

/** The block quotes, list items and GitHub's footnotes that are open (§5). They nest to any depth. */
export class Containers {
  readonly #open: ("quote" | { readonly indent: number })[] = [];
  /** Where the quotes are in `#open`, so that a blank line need not visit each list item. */
  readonly #quotes: number[] = [];
  /** How many of the open containers the current line continues. */
  #continued = 0;
  #endsInEmptyItem = false;

  get areAllContinued(): boolean {
    return this.#continued === this.#open.length;
  }

  /** Takes the markers and the indentation of those that the line continues. */
  continueWith(line: Line): void {
    let quotes = 0;
    this.#continued = 0;
    for (const container of this.#open) {
      if (line.isBlank) {
        // §5.2: an item starts with at most one blank line.
        this.#continued = this.#quotes[quotes] ?? this.#open.length - Number(this.#endsInEmptyItem);
        break;
      }
      if (container === "quote") {
        if (!takeQuoteMarker(line)) break;
        quotes++;
      } else if (line.indent >= container.indent) line.takeIndent(container.indent);
      else break;
      this.#continued++;
    }
    this.#endsInEmptyItem = false;
  }

  /** Opens the containers that start on the line, and says whether any does. */
  openAt(line: Line, isInParagraph: boolean): boolean {
    let count = 0;
    for (; !line.isBlank && line.indent < CODE_INDENT; count++) {
      const { indent } = line;
      const footnote = line.match(FOOTNOTE_LABEL);
      if (takeQuoteMarker(line)) this.#push("quote");
      else if (footnote !== undefined) {
        line.takeMarker(footnote.length);
        line.takeIndent(line.indent);
        this.#push({ indent: CODE_INDENT });
      } else {
        const marker = line.match(LIST_MARKER);
        if (marker === undefined || line.isThematicBreak) break;
        if (isInParagraph && count === 0 && this.areAllContinued && !line.match(INTERRUPTING_MARKER)) break;
        line.takeMarker(marker.length);
        const padding = line.isBlank || line.indent > CODE_INDENT ? 1 : line.indent;
        line.takeIndent(padding);
        this.#push({ indent: indent + marker.length + padding });
        this.#endsInEmptyItem = line.isBlank;
      }
    }
    return count > 0;
  }

  /** Closes those that the line did not continue. */
  closeRest(): void {
    while (!this.areAllContinued) if (this.#open.pop() === "quote") this.#quotes.pop();
  }

  #push(container: "quote" | { readonly indent: number }): void {
    this.closeRest();
    if (container === "quote") this.#quotes.push(this.#open.length);
    this.#continued = this.#open.push(container);
  }
}

/** §5.1. */
function takeQuoteMarker(line: Line): boolean {
  if (line.next !== ">" || line.indent >= CODE_INDENT) return false;
  line.takeMarker(1);
  line.takeIndent(1);
  return true;
}
