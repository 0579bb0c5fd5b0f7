/** Turns offsets in a stream into lines and columns. It keeps only the text that it has not yet passed. */
export class Locator {
  #text = "";
  #offset = 0;
  #line = 1;
  #lineStart = 0;

  add(chunk: string): void {
    this.#text += chunk;
  }

  /** Offsets must come in rising order. Lines and columns count from 1. */
  moveTo(offset: number): { line: number; column: number } {
    // The character after a CR tells whether that ends a line alone.
    const length = Math.min(offset - this.#offset, this.#text.length - Number(this.#text.endsWith("\r")));
    for (const { index } of this.#text.slice(0, length + 1).matchAll(/\n|\r(?!\n)/g)) {
      if (index === length) break;
      this.#line++;
      this.#lineStart = this.#offset + index + 1;
    }
    this.#text = this.#text.slice(length);
    this.#offset += length;
    return { line: this.#line, column: offset - this.#lineStart + 1 };
  }
}
