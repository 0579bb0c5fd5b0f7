/** Web IDL §3.2.12, USVString. A template refuses a symbol, as the standard does and `String` does not. */
export function usvString(value: unknown): string {
  return `${value}`.toWellFormed();
}

/** Web IDL §3.7: an interface's members are enumerable, and it has a class string. */
export function asInterface({ prototype }: { prototype: object }, name: string): void {
  for (const key of Object.getOwnPropertyNames(prototype)) {
    if (key !== "constructor") Object.defineProperty(prototype, key, { enumerable: true });
  }
  Object.defineProperty(prototype, Symbol.toStringTag, { value: name, configurable: true });
}

/** Web IDL §3.6: leaving out a required argument is an error, while passing `undefined` is not. */
export function requireArguments({ length }: IArguments, count: number): void {
  if (length < count) throw new TypeError(`${count} argument${count === 1 ? " is" : "s are"} required`);
}

/** The type of the built-in iterators, which has the iterator helpers wherever the user's `lib` has them. */
export type PairIterator<T> = ReturnType<T[]["values"]>;

/** Web IDL's iterators have no `return`, so leaving a loop early does not close them. */
export function resumable<T>(generator: Generator<T, undefined, unknown>): PairIterator<T> {
  return Object.defineProperty(generator, "return", { value: undefined });
}

export type Inspect = (value: unknown, options: object) => string;
