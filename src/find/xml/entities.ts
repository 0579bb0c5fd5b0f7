import { decodeHTMLStrict, decodeXML } from "entities/decode";
import { Decoded, type Escaping } from "../values/decoded.js";

// A few nested declarations can stand for gigabytes. All expansions together may have this many characters, and
// this many more for each of the document.
const FREE_LENGTH = 1024 * 1024;
const MAX_GROWTH = 8;
const MAX_NESTING = 16;
const MAX_DECLARATIONS = 10_000;

/**
 * The references of XML §4.1. HTML's names are known too, as XHTML's DTD declares them and feeds assume them. Nothing
 * external is read: an unknown reference stays as written, as does a bare "&".
 */
export class Entities implements Escaping {
  readonly pattern = /&#?[\w.:\xB7-\uFFFF-]{1,64};/g;
  /** The expansions have passed a limit, so the last text is not whole. */
  isExhausted = false;
  readonly #declared = new Map<string, string>();
  #allowance = FREE_LENGTH;
  #nesting = 0;

  /** §4.2: the first declaration of a name is binding. */
  declare(name: string, value: string): void {
    if (!this.#declared.has(`&${name};`)) this.#declared.set(`&${name};`, value);
    this.isExhausted ||= this.#declared.size > MAX_DECLARATIONS;
  }

  /** Allows for `length` more characters of the document. */
  allow(length: number): void {
    this.#allowance += MAX_GROWTH * length;
  }

  readonly decode = (reference: string): string => {
    if (reference === "&amp;") return "&";
    if (reference[1] === "#") return decodeXML(reference);
    const value = this.#declared.get(reference);
    if (value === undefined) return decodeHTMLStrict(reference);
    this.#allowance -= value.length;
    this.isExhausted ||= this.#allowance < 0 || this.#nesting === MAX_NESTING;
    if (this.isExhausted) return reference;
    this.#nesting++;
    const { text } = new Decoded(value, 0, this);
    this.#nesting--;
    return text;
  };
}
