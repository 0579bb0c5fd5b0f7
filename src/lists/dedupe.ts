import { AUTO } from "../api/full-edition.js";
import { keyIn } from "../api/normalizing.js";
import type { NormalizeOptions } from "../meaning/normalize/options.js";
import { unknownName } from "../syntax/core/choice.js";
import { KeySet } from "./key-set.js";

/**
 * Options of `dedupe`: those of `normalize`, and one more.
 *
 * @example
 * [...dedupe(["N/A", "https://example.com/"], { invalid: "drop" })]; // => ["https://example.com/"]
 */
export interface DedupeOptions extends NormalizeOptions {
  /** By default every invalid input is kept, repeats too. */
  invalid?: "keep" | "drop" | undefined;
}

/**
 * Yields the first of each group of equivalent inputs, as written and in order. It is exact, and holds only the keys,
 * outside the JavaScript heap. An async iterable gives an async generator.
 *
 * @example
 * [...dedupe(["https://example.com/a#x", "HTTPS://example.com/a"], { rules: crawl })]; // => ["https://example.com/a#x"]
 */
export function dedupe(inputs: Iterable<string>, options?: DedupeOptions): Generator<string, void>;
export function dedupe(inputs: AsyncIterable<string>, options?: DedupeOptions): AsyncGenerator<string, void>;
export function dedupe(
  inputs: Iterable<string> | AsyncIterable<string>,
  options: DedupeOptions = {},
): Generator<string, void> | AsyncGenerator<string, void> {
  const { invalid = "keep" } = options;
  if (invalid !== "keep" && invalid !== "drop") throw unknownName("choice", invalid, ["keep", "drop"]);
  if (typeof inputs === "string") throw new TypeError("dedupe takes a list of identifiers, not one string");
  const seen = new KeySet();
  const isKept = (input: string): boolean => {
    const key = keyIn(AUTO, input, options);
    return key === null ? invalid === "keep" : seen.add(key);
  };
  return Symbol.asyncIterator in inputs ? filterAsync(inputs, isKept) : filter(inputs, isKept);
}

function* filter(inputs: Iterable<string>, isKept: (input: string) => boolean): Generator<string, void> {
  for (const input of inputs) if (isKept(input)) yield input;
}

async function* filterAsync(
  inputs: AsyncIterable<string>,
  isKept: (input: string) => boolean,
): AsyncGenerator<string, void> {
  for await (const input of inputs) if (isKept(input)) yield input;
}
