import type { CharSet, Literals } from "../core/char-set.js";
import type { Report } from "../core/problem.js";
import { parseQuery, type QueryParameter } from "../percent/query.js";
import { decodeReadable } from "../percent/readable.js";
import { type Components, componentsOf } from "./components.js";
import { type Changes, edit } from "./edit.js";
import type { Encoding } from "./encoding.js";
import type { StandardId } from "./standard-id.js";

/** One way to read identifiers. A `Uri` reaches its parser through this, so it imports none. */
export interface Standard {
  readonly id: StandardId;
  readonly literals: Literals;
  /** The ASCII characters that mean the same escaped or not. */
  readonly unreserved: CharSet;
  /** How it compares identifiers, if not by their normal forms: as plain strings, or with hosts in Punycode. */
  readonly comparison?: "string" | "idna" | undefined;
  readonly allowsRelativeBase?: boolean | undefined;
  /** Mends invalid input from a page in a known charset. */
  readonly recover?: ((input: string, encoding: Encoding) => string) | undefined;
  /** Null is failure, and then a given report holds at least one error. */
  parse(input: string, base: Uri | null, report?: Report, encoding?: Encoding): Uri | null;
  /** The URI that a valid identifier stands for, or null if it has none. */
  toUri(uri: Uri, report?: Report): string | null;
}

type Offsets = [
  schemeEnd: number,
  hostStart: number,
  hostEnd: number,
  pathStart: number,
  pathEnd: number,
  queryEnd: number,
];

/**
 * A parsed identifier: immutable, and stored as one string with offsets. Components come without their delimiters
 * and still percent-encoded. Null is absent and "" is empty.
 *
 * @example
 * const uri = parse("https://example.com:8443/a%20b?");
 * [uri.host, uri.port, uri.path, uri.query, uri.fragment]; // => ["example.com", "8443", "/a%20b", "", null]
 */
export class Uri {
  //  https://user@example.com:8443/a/b?q=1#top
  //       |       |          |    |   |   queryEnd
  //       |       hostStart  |    |   pathEnd
  //       schemeEnd    hostEnd    pathStart
  readonly #href: string;
  readonly #standard: Standard;
  /** -1 without a scheme. */
  readonly #schemeEnd: number;
  /** -1 without an authority. */
  readonly #hostStart: number;
  readonly #hostEnd: number;
  readonly #pathStart: number;
  readonly #pathEnd: number;
  readonly #queryEnd: number;

  /**
   * V8 forgets a shape when its last instance is collected, and with it all code that was optimised for it. A program
   * that keeps no `Uri` would run three times slower for a while after each full collection.
   * @internal
   */
  static readonly keepsShapeAlive = new Uri("", { id: "whatwg" } as Standard, -1, -1, -1, 0, 0, 0);

  /** Not callable: a `Uri` comes from `parse`, or from another's `with`. */
  constructor(...none: never);
  /** @internal */
  constructor(href: string, standard: Standard, ...offsets: Offsets);
  constructor(
    href: string,
    standard: Standard,
    schemeEnd: number,
    hostStart: number,
    hostEnd: number,
    pathStart: number,
    pathEnd: number,
    queryEnd: number,
  ) {
    this.#href = href;
    this.#standard = standard;
    this.#schemeEnd = schemeEnd;
    this.#hostStart = hostStart;
    this.#hostEnd = hostEnd;
    this.#pathStart = pathStart;
    this.#pathEnd = pathEnd;
    this.#queryEnd = queryEnd;
  }

  /** The whole identifier. */
  get href(): string {
    return this.#href;
  }

  /** The standard that it was read under. */
  get standard(): StandardId {
    return this.#standard.id;
  }

  get scheme(): string | null {
    return this.#schemeEnd < 0 ? null : this.#href.slice(0, this.#schemeEnd);
  }

  get userinfo(): string | null {
    const start = this.#schemeEnd + 3;
    return this.#hostStart > start ? this.#href.slice(start, this.#hostStart - 1) : null;
  }

  /** An IP literal keeps its brackets. */
  get host(): string | null {
    return this.#hostStart < 0 ? null : this.#href.slice(this.#hostStart, this.#hostEnd);
  }

  get port(): string | null {
    const hasPort = this.#hostStart >= 0 && this.#hostEnd < this.#pathStart;
    return hasPort ? this.#href.slice(this.#hostEnd + 1, this.#pathStart) : null;
  }

  get path(): string {
    return this.#href.slice(this.#pathStart, this.#pathEnd);
  }

  get query(): string | null {
    return this.#queryEnd > this.#pathEnd ? this.#href.slice(this.#pathEnd + 1, this.#queryEnd) : null;
  }

  get fragment(): string | null {
    return this.#queryEnd < this.#href.length ? this.#href.slice(this.#queryEnd + 1) : null;
  }

  /** The decoded segments: `/a/b%2Fc/` has `["a", "b/c", ""]`. Escapes that are not UTF-8 stay as written. */
  get segments(): string[] {
    const { path } = this;
    return path === "" ? [] : path.replace(/^\//, "").split("/").map(decodeReadable);
  }

  /** The decoded query parameters, in order. A `+` is a space where forms are sent: in http(s), ws(s) and references. */
  get params(): QueryParameter[] {
    return parseQuery(this.query ?? "", { form: /^(?:https?|wss?)?$/i.test(this.scheme ?? "") });
  }

  /** A copy with these components replaced. A value never spills into another component; an impossible edit throws. */
  with(changes: Changes): Uri {
    return edit(this, changes);
  }

  toString(): string {
    return this.href;
  }

  toJSON(): string {
    return this.href;
  }

  /** @internal */
  get reader(): Standard {
    return this.#standard;
  }

  /** @internal */
  get pathStart(): number {
    return this.#pathStart;
  }

  /** @internal */
  get pathEnd(): number {
    return this.#pathEnd;
  }

  /** @internal */
  get queryEnd(): number {
    return this.#queryEnd;
  }

  /** @internal */
  [Symbol.for("nodejs.util.inspect.custom")](
    _depth: number,
    options: object,
    inspect: (value: Components, options: object) => string,
  ): string {
    const shown = { href: this.href, standard: this.standard, ...componentsOf(this) };
    return `Uri ${inspect(shown, options)}`;
  }
}
