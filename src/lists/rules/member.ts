import type { JsonPath } from "../../find/json/scanner.js";
import { Pattern } from "../pattern.js";

/** V8 can take quadratic time to compile a regex, and cannot be interrupted while it does. */
const MAX_REGEX_LENGTH = 1024;

/** A fault in a rule file, before its line and column are known. */
export class RuleFileError extends Error {
  readonly path: JsonPath;

  constructor(path: JsonPath, message: string) {
    super(message);
    this.path = path;
  }
}

/** A value in a JSON document, together with its path, so that an error can say where the value is. */
export class Member {
  readonly value: unknown;
  readonly name: string | number;
  readonly #parent: Member | undefined;

  constructor(value: unknown, name: string | number = "", parent?: Member) {
    this.value = value;
    this.name = name;
    this.#parent = parent;
  }

  get isAbsent(): boolean {
    return this.value === undefined;
  }

  get #path(): JsonPath {
    return this.#parent === undefined ? [] : [...this.#parent.#path, this.name];
  }

  refuse(message: string): never {
    throw new RuleFileError(this.#path, message);
  }

  get(name: string): Member {
    const object = this.#object();
    return new Member(Object.hasOwn(object, name) ? object[name] : undefined, name, this);
  }

  members(): Member[] {
    return Object.keys(this.#object()).map((name) => this.get(name));
  }

  /**
   * Throws for any other member. A misspelt member would otherwise be ignored, and its rule would do more than was
   * meant.
   */
  allow(names: readonly string[]): void {
    const stranger = Object.keys(this.#object()).find((name) => !names.includes(name));
    if (stranger !== undefined)
      this.get(stranger).refuse(`has no meaning here; the allowed names are ${names.join(", ")}`);
  }

  items(): Member[] {
    if (!Array.isArray(this.value)) this.#expect("a list");
    return this.value.map((item, index) => new Member(item, index, this));
  }

  /** Like `items`, but an absent value gives an empty array. */
  optionalItems(): Member[] {
    return this.value == null ? [] : this.items();
  }

  someItems(): Member[] {
    const items = this.items();
    return items.length > 0 ? items : this.refuse("is empty");
  }

  text(): string {
    return typeof this.value === "string" ? this.value : this.#expect("a string");
  }

  pattern(flags: string): Pattern {
    const source = this.text();
    if (source.length > MAX_REGEX_LENGTH) this.refuse(`is a regular expression of over ${MAX_REGEX_LENGTH} characters`);
    try {
      return new Pattern(new RegExp(source, flags));
    } catch (error) {
      return this.refuse(`is not a regular expression: ${(error as Error).message.split(": ").at(-1)}`);
    }
  }

  #object(): Record<string, unknown> {
    const { value } = this;
    if (typeof value !== "object" || value === null || Array.isArray(value)) this.#expect("an object");
    return value as Record<string, unknown>;
  }

  #expect(kind: string): never {
    return this.refuse(this.isAbsent ? `is missing, and must be ${kind}` : `must be ${kind}`);
  }
}
