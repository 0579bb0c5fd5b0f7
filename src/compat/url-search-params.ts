import { cut } from "../syntax/core/text.js";
import { decodeLossily } from "../syntax/percent/decode.js";
import { encode } from "../syntax/percent/encode.js";
import { asInterface, type Inspect, type PairIterator, requireArguments, resumable, usvString } from "./web-idl.js";

type Pair = [name: string, value: string];

/** URL Standard §5.1, application/x-www-form-urlencoded parser. */
function parseForm(text: string): Pair[] {
  const pieces = text.replaceAll("+", " ").split("&").filter(Boolean);
  return pieces
    .map((piece) => cut(piece, "="))
    .map(([name, value]) => [decodeLossily(name), decodeLossily(value ?? "")]);
}

function pairOf(item: Iterable<string>): Pair {
  const values = typeof item === "object" ? [...item] : [];
  if (values.length !== 2) throw new TypeError("each item must be a pair of a name and a value");
  return [usvString(values[0]), usvString(values[1])];
}

// An own property, where Web IDL has none, so that a deep comparison tells two lists apart.
const LIST = Symbol("list");

/**
 * Makes `params` the query object of a URL with this query, and has it call `onUpdate` after each change.
 * @internal
 */
export let connect: (params: URLSearchParams, query: string | null, onUpdate: () => void) => void;

/**
 * The URL Standard's `URLSearchParams` (§6.2).
 *
 * @example
 * new URLSearchParams({ q: "a b", lang: "é" }).toString(); // => "q=a+b&lang=%C3%A9"
 */
export class URLSearchParams {
  /** @internal */
  declare [LIST]: Pair[];
  #onUpdate: (() => void) | undefined;

  static {
    asInterface(URLSearchParams, "URLSearchParams");
    connect = (params, query, onUpdate) => {
      params[LIST] = parseForm(query ?? "");
      params.#onUpdate = onUpdate;
    };
  }

  constructor(init: Iterable<Iterable<string>> | Readonly<Record<string, string>> | string = "") {
    if (Object(init) !== init) {
      this[LIST] = parseForm(usvString(init).replace(/^\?/, ""));
    } else if ((init as Partial<Iterable<unknown>>)[Symbol.iterator] != null) {
      this[LIST] = Array.from(init as Iterable<Iterable<string>>, pairOf);
    } else {
      // Through a Map, since two keys with lone surrogates can become one.
      this[LIST] = [...new Map(Object.entries(init).map(pairOf))];
    }
  }

  get size(): number {
    return this[LIST].length;
  }

  append(name: string, value: string): void {
    requireArguments(arguments, 2);
    this[LIST].push([usvString(name), usvString(value)]);
    this.#onUpdate?.();
  }

  delete(name: string, value: string | undefined = undefined): void {
    requireArguments(arguments, 1);
    const matches = matcher(name, value);
    this[LIST] = this[LIST].filter((pair) => !matches(pair));
    this.#onUpdate?.();
  }

  get(name: string): string | null {
    requireArguments(arguments, 1);
    return this[LIST].find(matcher(name))?.[1] ?? null;
  }

  getAll(name: string): string[] {
    requireArguments(arguments, 1);
    return this[LIST].filter(matcher(name)).map(([, value]) => value);
  }

  has(name: string, value: string | undefined = undefined): boolean {
    requireArguments(arguments, 1);
    return this[LIST].some(matcher(name, value));
  }

  set(name: string, value: string): void {
    requireArguments(arguments, 2);
    const pair: Pair = [usvString(name), usvString(value)];
    const matches = matcher(pair[0]);
    const first = this[LIST].findIndex(matches);
    this[LIST] = this[LIST].filter((other) => !matches(other));
    this[LIST].splice(first < 0 ? this[LIST].length : first, 0, pair);
    this.#onUpdate?.();
  }

  /** By name, in code units, and stably. */
  sort(): void {
    this[LIST].sort(([a], [b]) => (a < b ? -1 : Number(a > b)));
    this.#onUpdate?.();
  }

  entries(): PairIterator<Pair> {
    return resumable(this.#iterate(([name, value]) => [name, value]));
  }

  keys(): PairIterator<string> {
    return resumable(this.#iterate(([name]) => name));
  }

  values(): PairIterator<string> {
    return resumable(this.#iterate(([, value]) => value));
  }

  [Symbol.iterator](): PairIterator<Pair> {
    return this.entries();
  }

  forEach(
    callback: (value: string, name: string, parent: URLSearchParams) => void,
    thisArg: unknown = undefined,
  ): void {
    if (typeof callback !== "function") throw new TypeError("the callback must be a function");
    for (const [name, value] of this.entries()) callback.call(thisArg, value, name, this);
  }

  /** §5.2, application/x-www-form-urlencoded serializer. */
  toString(): string {
    return this[LIST].map((pair) => pair.map((text) => encode(text, { component: "form" })).join("=")).join("&");
  }

  /** @internal */
  [Symbol.for("nodejs.util.inspect.custom")](_depth: number, options: object, inspect: Inspect): string {
    return `URLSearchParams ${inspect(this[LIST], options)}`;
  }

  /** By index, so that it sees changes made while it runs. */
  *#iterate<T>(select: (pair: Pair) => T): Generator<T, undefined, unknown> {
    for (let index = 0; index < this[LIST].length; index++) yield select(this[LIST][index] as Pair);
  }
}

function matcher(name: string, value?: string): (pair: Pair) => boolean {
  const wantedName = usvString(name);
  const wantedValue = value === undefined ? undefined : usvString(value);
  return (pair) => pair[0] === wantedName && (wantedValue === undefined || pair[1] === wantedValue);
}
