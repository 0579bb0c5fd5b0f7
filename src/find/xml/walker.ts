import { Parser } from "htmlparser2";

export interface XmlHandler {
  /** `path` holds the names of the open elements, this one last. `offset` is where its tag starts. */
  onOpen?(path: readonly string[], attributes: Readonly<Record<string, string>>, offset: number): void;
  /** A piece of text or CDATA, with entities decoded, and the span that it came from. */
  onText?(text: string, start: number, end: number): void;
  onClose?(path: readonly string[]): void;
}

/** Walks XML a chunk at a time. Unlike the parser under it, it does not mend what is cut off or wrongly nested. */
export class XmlWalker {
  /** The first thing that is wrong with the document. After it, nothing more is reported. */
  fault: string | undefined;
  readonly #parser: Parser;
  readonly #path: string[] = [];

  constructor(handler: XmlHandler, maxDepth: number) {
    const path = this.#path;
    let [isClosing, hasClosed, isInCdata] = [false, false, false];
    const fail = (fault: string): void => {
      this.fault ??= fault;
      parser.pause();
    };
    const parser: Parser = new Parser(
      {
        onopentag: (name, attributes) => {
          if (path.push(name) > maxDepth) fail(`elements nest deeper than ${maxDepth}`);
          if (this.fault === undefined) handler.onOpen?.(path, attributes, parser.startIndex);
        },
        oncdatastart: () => {
          isInCdata = true;
        },
        ontext: (text) => {
          const start = parser.startIndex + (isInCdata ? "<![CDATA[".length : 0);
          if (this.fault === undefined)
            handler.onText?.(text, start, isInCdata ? start + text.length : parser.endIndex + 1);
          isInCdata = false;
        },
        onclosetag: (name, isImplied) => {
          hasClosed = true;
          if (isClosing && isImplied) fail(`<${name.slice(0, 40)}> is not closed`);
          if (this.fault === undefined) handler.onClose?.(path);
          path.pop();
        },
      },
      { xmlMode: true },
    );
    // The parser passes over an end tag that closes nothing, and closes whatever stands in the way of one that does.
    const closeTag = parser.onclosetag.bind(parser);
    parser.onclosetag = (start, end) => {
      [isClosing, hasClosed] = [true, false];
      closeTag(start, end);
      isClosing = false;
      if (!hasClosed) fail("an end tag closes nothing");
    };
    this.#parser = parser;
  }

  /** Nothing that is still to be reported starts before this offset. */
  get settled(): number {
    return this.#parser.startIndex;
  }

  write(chunk: string): void {
    if (this.fault === undefined) this.#parser.write(chunk);
  }

  end(): void {
    if (this.#path.length > 0) this.fault ??= `<${this.#path.at(-1)?.slice(0, 40)}> is not closed`;
  }
}
