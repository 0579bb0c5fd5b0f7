import { Locator, type Place } from "../links/locator.js";
import { documentBase, type HtmlLink, type HtmlOptions, resolveAll } from "./find.js";
import { HtmlScanner, type Reference } from "./scanner.js";

// A page with this many links before its body is not waited for any longer.
const MAX_HELD_LINKS = 10_000;

export type PlacedLink = HtmlLink & Place & Pick<Reference, "decoded">;

/** The links of a page, a chunk at a time. Those of the head wait for its end, since a `base` applies to them all. */
export class HtmlStream {
  readonly #options: HtmlOptions;
  readonly #locator = new Locator();
  readonly #scanner = new HtmlScanner();
  readonly #held: (Reference & Place)[] = [];
  #length = 0;

  constructor(options: HtmlOptions) {
    this.#options = options;
  }

  /** How much text is kept because its tag or comment has not ended. */
  get unsettledLength(): number {
    return this.#length - this.#scanner.settled;
  }

  get isInTag(): boolean {
    return this.#scanner.isInTag;
  }

  write(chunk: string): PlacedLink[] {
    const scanner = this.#scanner;
    this.#length += chunk.length;
    this.#locator.add(chunk);
    for (const reference of scanner.write(chunk))
      this.#held.push({ ...reference, ...this.#locator.moveTo(reference.start) });
    this.#locator.moveTo(scanner.settled);
    return scanner.base !== undefined || scanner.isInBody || this.#held.length > MAX_HELD_LINKS ? this.end() : [];
  }

  /** The links that are still held. */
  end(): PlacedLink[] {
    const options = { base: documentBase(this.#scanner.base, this.#options), encoding: this.#options.encoding };
    return resolveAll(this.#held.splice(0), options).map(([{ line, column, decoded }, link]) => ({
      ...link,
      line,
      column,
      decoded,
    }));
  }
}
