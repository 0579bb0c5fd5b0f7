// CommonMark §2.2.
const TAB_STOP = 4;

/** A line, read from the left as its containers take their markers and indentation. */
export class Line {
  /** Without its line ending. */
  readonly text: string;
  readonly ending: string;
  /** Its offset in the document. */
  readonly start: number;
  /** The index of the first character that is neither taken nor a space or tab. */
  index = 0;
  #indexColumn = 0;
  #takenColumns = 0;
  #ruleStart: number | undefined;

  constructor(text: string, ending: string, start: number) {
    this.text = text;
    this.ending = ending;
    this.start = start;
    this.takeMarker(0);
  }

  get indent(): number {
    return this.#indexColumn - this.#takenColumns;
  }

  get isBlank(): boolean {
    return this.index === this.text.length;
  }

  get next(): string {
    return this.text.charAt(this.index);
  }

  get rest(): string {
    return this.text.slice(this.index);
  }

  /** §4.1. A line may hold any number of list markers, so its end is read only once. */
  get isThematicBreak(): boolean {
    if (!"-*_".includes(this.next)) return false;
    if (this.#ruleStart === undefined) {
      const allowed = ` \t${this.text.trimEnd().at(-1)}`;
      this.#ruleStart = this.text.length;
      while (this.#ruleStart > 0 && allowed.includes(this.text.charAt(this.#ruleStart - 1))) this.#ruleStart--;
    }
    return this.index >= this.#ruleStart && this.rest.split(this.next, 4).length === 4;
  }

  /** What a sticky pattern matches at `index`. */
  match(pattern: RegExp): string | undefined {
    pattern.lastIndex = this.index;
    return pattern.exec(this.text)?.[0];
  }

  takeIndent(columns: number): void {
    this.#takenColumns += Math.min(columns, this.indent);
  }

  takeMarker(length: number): void {
    this.index += length;
    this.#takenColumns = this.#indexColumn += length;
    for (; this.next === " " || this.next === "\t"; this.index++)
      this.#indexColumn += this.next === " " ? 1 : TAB_STOP - (this.#indexColumn % TAB_STOP);
  }
}

/** Cuts chunks into lines (§2.1). */
export class LineSplitter {
  #held = "";
  /** A final CR waits, since an LF may follow. */
  #carriageReturn = "";
  #start = 0;

  *write(chunk: string, isLast: boolean): Generator<Line> {
    let text = this.#carriageReturn + chunk;
    this.#carriageReturn = !isLast && text.endsWith("\r") ? "\r" : "";
    if (this.#carriageReturn) text = text.slice(0, -1);
    let done = 0;
    for (const { 0: ending, index } of text.matchAll(/\r\n?|\n/g)) {
      yield this.#line(text.slice(done, index), ending);
      done = index + ending.length;
    }
    this.#held += text.slice(done);
    if (isLast) yield this.#line("", "");
  }

  #line(tail: string, ending: string): Line {
    const text = this.#held + tail;
    const skipped = this.#start === 0 && text.startsWith("\uFEFF") ? 1 : 0;
    const line = new Line(text.slice(skipped), ending, this.#start + skipped);
    this.#held = "";
    this.#start += text.length + ending.length;
    return line;
  }
}
