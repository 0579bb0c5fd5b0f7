import type { FindOptions } from "../links/find.js";
import { Locator, type Place } from "../links/locator.js";
import { linksInValue } from "../values/links.js";
import { type DocumentLink, type Fault, type LinkStream, TOO_LONG } from "../values/stream.js";
import { JsonScanner } from "./scanner.js";

/** The links in the strings of JSON or JSON Lines, a chunk at a time. */
export class JsonStream implements LinkStream {
  fault: (Fault & Place) | undefined;
  readonly #locator = new Locator();
  readonly #scanner: JsonScanner;
  readonly #found: DocumentLink[] = [];

  /** With `isTable` the lines were made from the rows of a table, so a link's place is its row and its cell. */
  constructor(options: FindOptions, maxDepth: number, isTable = false) {
    // A name such as "user.id" is a path, not a domain.
    const inNames = { ...options, domains: false };
    this.#scanner = new JsonScanner((value, kind) => {
      if (isTable && kind === "name" && this.#scanner.depth === 1) return;
      for (const link of linksInValue(value.text, kind === "name" ? inNames : options)) {
        const { text, start } = value.source(link.start, link.end);
        const { line, column } = this.#locator.moveTo(start);
        const { href } = link;
        this.#found.push(
          isTable ? { line, column: this.#scanner.member, text: link.text, href } : { line, column, text, href },
        );
      }
    }, maxDepth);
  }

  write(chunk: string): DocumentLink[] {
    this.#locator.add(chunk);
    this.#scanner.write(chunk);
    return this.#take();
  }

  end(isCut: boolean): DocumentLink[] {
    if (isCut) this.#scanner.flush();
    else this.#scanner.end();
    return this.#take();
  }

  #take(): DocumentLink[] {
    const { pending, fault } = this.#scanner;
    const place = this.#locator.moveTo(pending.start);
    if (fault !== undefined)
      this.fault ??= { code: "damaged", message: `the JSON is cut off or damaged (${fault})`, ...place };
    if (pending.isTooLong) this.fault ??= { ...TOO_LONG, ...place };
    return this.#found.splice(0);
  }
}
