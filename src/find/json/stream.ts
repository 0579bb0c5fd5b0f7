import type { FindOptions } from "../links/find.js";
import { Decoded, type Escaping } from "../values/decoded.js";
import { linksInValue } from "../values/links.js";
import type { DocumentLink } from "../values/stream.js";
import { ESCAPE, type JsonPath, type TokenKind } from "./scanner.js";
import { JsonTokens } from "./tokens.js";

/** RFC 8259 §7. The commonest escapes skip the parser. PHP escapes every slash. */
const COMMON = new Map([
  ["\\/", "/"],
  ["\\n", "\n"],
  ['\\"', '"'],
]);
const ESCAPES: Escaping = {
  pattern: new RegExp(ESCAPE.source, "g"),
  decode: (match) => COMMON.get(match) ?? JSON.parse(`"${match}"`),
};

/** The links in the strings and comments of JSON or JSON Lines, a chunk at a time. */
export class JsonStream extends JsonTokens<DocumentLink> {
  readonly #options: FindOptions;
  readonly #nameOptions: FindOptions;
  readonly #isTable: boolean;
  /** Which member of the current row is being read, from 1. */
  #cell = 0;

  /** With `isTable` the lines were made from the rows of a table, so a link's place is its row and its cell. */
  constructor(options: FindOptions, maxDepth: number, isTable = false) {
    super(maxDepth);
    this.#options = options;
    // A name such as "user.id" is a path, not a domain.
    this.#nameOptions = { ...options, domains: false };
    this.#isTable = isTable;
  }

  protected onToken(kind: TokenKind, written: string, offset: number, path: JsonPath): void {
    const options = kind === "name" ? this.#nameOptions : this.#options;
    if (path.length === 0) this.#cell = 0;
    if (this.#isTable && kind === "name" && path.length === 1) this.#cell++;
    else if (kind === "comment") this.#search(new Decoded(written, offset), options);
    else if (kind === "name" || kind === "string")
      this.#search(new Decoded(written.slice(1, -1), offset + 1, ESCAPES), options);
  }

  #search(value: Decoded, options: FindOptions): void {
    for (const link of linksInValue(value.text, options)) {
      const { text, start } = value.source(link.start, link.end);
      const { line, column } = this.locator.moveTo(start);
      const { href } = link;
      this.found.push(
        this.#isTable ? { line, column: this.#cell, text: link.text, href } : { line, column, text, href },
      );
    }
  }
}
