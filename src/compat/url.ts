import { fail } from "../syntax/core/error.js";
import type { Report } from "../syntax/core/problem.js";
import { componentsOf } from "../syntax/uri/components.js";
import { compose } from "../syntax/uri/compose.js";
import { isWithinLimits, readAsWritten } from "../syntax/uri/read.js";
import type { Uri } from "../syntax/uri/uri.js";
import { originOf, serializeOrigin } from "../syntax/whatwg/origin.js";
import * as setters from "../syntax/whatwg/setters.js";
import { whatwg } from "../syntax/whatwg/standard.js";
import { connect, URLSearchParams } from "./url-search-params.js";
import { asInterface, type Inspect, requireArguments, usvString } from "./web-idl.js";

/** A string, or anything that gives one, such as this or the runtime's `URL`. */
type Input = string | { toString(): string };

/** URL Standard §6.1, API URL parser. The parser itself replaces lone surrogates. */
function parse(url: Input, base?: Input, report?: Report): Uri | null {
  const text = `${url}`;
  const options = { base: base === undefined ? undefined : `${base}` };
  return isWithinLimits(text, options, report) ? readAsWritten(whatwg, text, options, report) : null;
}

function refuse(url: Input, base?: Input): never {
  return fail(`${url}`, (report) => parse(url, base, report));
}

function withMark(mark: string, text: string | null): string {
  return text ? mark + text : "";
}

function hostOf({ host, port }: Uri): string {
  return (host ?? "") + withMark(":", port);
}

/**
 * The URL Standard's `URL` (§6.1), with today's answers on every runtime. Invalid input throws `UriError`, which is a
 * `TypeError`.
 *
 * @example
 * const url = new URL("../a", "https://example.com/b/c");
 * url.searchParams.set("q", "1 2");
 * url.href; // => "https://example.com/a?q=1+2"
 */
export class URL {
  #record: Uri;
  /** The query object, while it has changes that the record lacks. Writing the query after each would be quadratic. */
  #unwritten: URLSearchParams | undefined;
  /** Made on first use. */
  #params: URLSearchParams | undefined;

  static {
    asInterface(URL, "URL");
  }

  static readonly #href = Object.getOwnPropertyDescriptor(URL.prototype, "href") as PropertyDescriptor;

  /** @internal For the reason given at `Uri.keepsShapeAlive`. */
  static readonly keepsShapeAlive = new URL("about:blank");

  // A default, unlike `?`, keeps an optional argument out of the function's length, as Web IDL asks.
  constructor(url: Input, base: Input | undefined = undefined) {
    this.#record = parse(url, base) ?? refuse(url, base);
    // An own property, where Web IDL has none, so that a deep comparison tells two URLs apart and a copy keeps it.
    Object.defineProperty(this, "href", URL.#href);
  }

  static parse(url: Input, base: Input | undefined = undefined): URL | null {
    requireArguments(arguments, 1);
    const parsed = parse(url, base);
    return parsed && new URL(parsed.href);
  }

  static canParse(url: Input, base: Input | undefined = undefined): boolean {
    requireArguments(arguments, 1);
    return parse(url, base) !== null;
  }

  get href(): string {
    return this.#url.href;
  }

  set href(value: string) {
    this.#url = parse(value) ?? refuse(value);
    if (this.#params !== undefined) this.#connectParams(this.#url.query);
  }

  get origin(): string {
    return serializeOrigin(originOf(this.#url));
  }

  get protocol(): string {
    return `${this.#url.scheme}:`;
  }

  set protocol(value: string) {
    this.#set(setters.setProtocol, value);
  }

  get username(): string {
    return setters.credentialsOf(this.#url)[0];
  }

  set username(value: string) {
    this.#set(setters.setUsername, value);
  }

  get password(): string {
    return setters.credentialsOf(this.#url)[1];
  }

  set password(value: string) {
    this.#set(setters.setPassword, value);
  }

  get host(): string {
    return hostOf(this.#url);
  }

  set host(value: string) {
    this.#set(setters.setHost, value);
  }

  get hostname(): string {
    return this.#url.host ?? "";
  }

  set hostname(value: string) {
    this.#set(setters.setHostname, value);
  }

  get port(): string {
    return this.#url.port ?? "";
  }

  set port(value: string) {
    this.#set(setters.setPort, value);
  }

  get pathname(): string {
    return this.#url.path;
  }

  set pathname(value: string) {
    this.#set(setters.setPathname, value);
  }

  get search(): string {
    return withMark("?", this.#url.query);
  }

  set search(value: string) {
    const text = usvString(value);
    this.#set(setters.setSearch, text);
    // The list comes from the value and not from the query, so it keeps the tabs and newlines that the query loses.
    this.#connectParams(text.replace(/^\?/, ""));
  }

  get hash(): string {
    return withMark("#", this.#url.fragment);
  }

  set hash(value: string) {
    this.#set(setters.setHash, value);
  }

  /** Live: a change to either this or the URL shows in the other. */
  get searchParams(): URLSearchParams {
    return this.#params ?? this.#connectParams(this.#url.query);
  }

  toString(): string {
    return this.#url.href;
  }

  toJSON(): string {
    return this.#url.href;
  }

  /** @internal */
  [Symbol.for("nodejs.util.inspect.custom")](_depth: number, options: object, inspect: Inspect): string {
    const { href, origin, protocol, username, password, host, hostname, port, pathname, search, hash } = this;
    return `URL ${inspect({ href, origin, protocol, username, password, host, hostname, port, pathname, search, hash }, options)}`;
  }

  get #url(): Uri {
    if (this.#unwritten !== undefined)
      this.#url = compose(whatwg, { ...componentsOf(this.#record), query: this.#unwritten.toString() || null });
    return this.#record;
  }

  set #url(record: Uri) {
    this.#record = record;
    this.#unwritten = undefined;
  }

  #set(setter: setters.Setter, value: string): void {
    const url = componentsOf(this.#url);
    setter(url, usvString(value));
    this.#url = compose(whatwg, url);
  }

  #connectParams(form: string | null): URLSearchParams {
    this.#params ??= new URLSearchParams();
    connect(this.#params, form, () => {
      this.#unwritten = this.#params;
    });
    return this.#params;
  }
}
