import type { CharSet, Literals } from "../core/char-set.js";
import type { Report } from "../core/problem.js";
import { type QueryParameter, splitQueryOf } from "../percent/query.js";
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
  /** How it compares identifiers, if not by their normal forms: as plain strings, with hosts in Punycode, or as OPC does. */
  readonly comparison?: "string" | "idna" | "part-name" | undefined;
  readonly allowsRelativeBase?: boolean | undefined;
  /** It reads only identifiers that have a scheme. */
  readonly ignoresBase?: boolean | undefined;
  /** The standard that reads an input, for one that stands for several. */
  readonly choose?: ((input: string) => Standard) | undefined;
  /** The standard that reads a page in this charset, for one under which that decides what is valid. */
  readonly inEncoding?: ((encoding?: Encoding) => Standard) | undefined;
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

// Symbols, because a Proxy cannot reach private fields and `structuredClone` cannot copy a `Standard`.
const TEXT = Symbol();
const DEFINITION = Symbol();
const SCHEME_END = Symbol();
const HOST_START = Symbol();
const HOST_END = Symbol();
const PATH_START = Symbol();
const PATH_END = Symbol();
const QUERY_END = Symbol();

/**
 * A parsed identifier: immutable, and stored as one string with offsets. Components come without their delimiters
 * and still percent-encoded. Null is absent and "" is empty. Two are deeply equal if they have the same `href` and
 * `standard`, and a copy keeps those two.
 *
 * A `Uri` is read-only by its type and is not frozen, since freezing would slow `parse`. It works behind a Proxy, such
 * as Vue's. If `auto` kept the input as written, compare by `href`: the result is not deeply equal to one that was read
 * by naming its standard.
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

  /** The whole identifier. */
  declare readonly href: string;
  /**
   * The standard that read it. An alias that accepts the same text as its profile gives the profile's id. `auto` gives
   * `whatwg`, `rfc3987` or `leiri`, and stays `auto` only where just the scheme's own syntax can split the text.
   */
  declare readonly standard: StandardId;
  /**
   * What the offsets point into: `href`, except where a standard collapses white space.
   * @internal
   */
  declare readonly [TEXT]: string;
  /** @internal */
  declare readonly [DEFINITION]: Standard;
  /** @internal -1 without a scheme. */
  declare readonly [SCHEME_END]: number;
  /** @internal -1 without an authority. */
  declare readonly [HOST_START]: number;
  /** @internal */
  declare readonly [HOST_END]: number;
  /** @internal */
  declare readonly [PATH_START]: number;
  /** @internal */
  declare readonly [PATH_END]: number;
  /** @internal */
  declare readonly [QUERY_END]: number;

  /** Only a type. It keeps a `Uri` from passing for the options of Node's `http.get`, which takes `uri.href`. */
  declare protected readonly hostname: never;

  /**
   * V8 forgets a shape when its last instance is collected, and with it all code that was optimised for it. A program
   * that keeps no `Uri` would run three times slower for a while after each full collection.
   * @internal
   */
  static readonly keepsShapeAlive = new Uri("", { id: "whatwg" } as Standard, -1, -1, -1, 0, 0, 0);

  /** Not callable: a `Uri` comes from `parse`, or from another's `with`. */
  constructor(...none: never);
  /** @internal */
  constructor(text: string, standard: Standard, ...rest: [...Offsets, href?: string]);
  constructor(
    text: string,
    standard: Standard,
    schemeEnd: number,
    hostStart: number,
    hostEnd: number,
    pathStart: number,
    pathEnd: number,
    queryEnd: number,
    href = text,
  ) {
    this.href = href;
    this.standard = standard.id;
    this[TEXT] = text;
    this[DEFINITION] = standard;
    this[SCHEME_END] = schemeEnd;
    this[HOST_START] = hostStart;
    this[HOST_END] = hostEnd;
    this[PATH_START] = pathStart;
    this[PATH_END] = pathEnd;
    this[QUERY_END] = queryEnd;
  }

  get scheme(): string | null {
    return this[SCHEME_END] < 0 ? null : this[TEXT].slice(0, this[SCHEME_END]);
  }

  get userinfo(): string | null {
    const start = this[SCHEME_END] + 3;
    return this[HOST_START] > start ? this[TEXT].slice(start, this[HOST_START] - 1) : null;
  }

  /** An IP literal keeps its brackets. */
  get host(): string | null {
    return this[HOST_START] < 0 ? null : this[TEXT].slice(this[HOST_START], this[HOST_END]);
  }

  get port(): string | null {
    const hasPort = this[HOST_START] >= 0 && this[HOST_END] < this[PATH_START];
    return hasPort ? this[TEXT].slice(this[HOST_END] + 1, this[PATH_START]) : null;
  }

  get path(): string {
    return this[TEXT].slice(this[PATH_START], this[PATH_END]);
  }

  get query(): string | null {
    return this[QUERY_END] > this[PATH_END] ? this[TEXT].slice(this[PATH_END] + 1, this[QUERY_END]) : null;
  }

  get fragment(): string | null {
    return this[QUERY_END] < this[TEXT].length ? this[TEXT].slice(this[QUERY_END] + 1) : null;
  }

  /** The decoded segments: `/a/b%2Fc/` has `["a", "b/c", ""]`. Escapes that are not UTF-8 stay as written. */
  get segments(): string[] {
    const { path } = this;
    return path === "" ? [] : path.replace(/^\//, "").split("/").map(decodeReadable);
  }

  /** The decoded query parameters, in order. A `+` is a space where forms are sent: in http(s), ws(s) and references. */
  get params(): QueryParameter[] {
    return splitQueryOf(this);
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
  get definition(): Standard {
    return this[DEFINITION];
  }

  /** @internal */
  get pathStart(): number {
    return this[PATH_START];
  }

  /** @internal */
  get pathEnd(): number {
    return this[PATH_END];
  }

  /** @internal */
  get queryEnd(): number {
    return this[QUERY_END];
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
