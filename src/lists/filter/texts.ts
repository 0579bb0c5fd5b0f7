// Helpers for the files that conditions are read from, and for reporting their unusable lines.
import { cut } from "../../syntax/core/text.js";
import type { Note } from "../list.js";

/** The content of a file, with the name that messages call it by. */
export interface NamedText {
  name?: string | undefined;
  text: string;
}

export type Values<T = string> = T | readonly T[] | undefined;

export function listOf<T>(values: Values<T>): readonly T[] {
  return Array.isArray(values) ? values : values === undefined ? [] : [values as T];
}

/** The texts of an option. All its plain strings are joined into one text, as its lines. */
export function textsOf(option: string, values: Values<string | NamedText>): NamedText[] {
  const lines = listOf(values).filter((value) => typeof value === "string");
  const named = listOf(values).filter((value) => typeof value !== "string");
  if (named.some((value) => typeof value?.text !== "string"))
    throw new TypeError(`${option} takes a text, its lines, or { name, text }`);
  return lines.length === 0 ? named : [{ text: lines.join("\n") }, ...named];
}

/** About how many characters are cut into lines at a time. A million lines at once would strain the heap. */
const BATCH_LENGTH = 64 * 1024;

/** The lines of a text, some at a time, with the number of the first. */
export function* batchesOf(text: string): Generator<{ lines: string[]; firstLine: number }> {
  const lineEnd = /\r\n?|\n/g;
  for (let start = 0, firstLine = 1; start < text.length; ) {
    lineEnd.lastIndex = start + BATCH_LENGTH;
    const end = lineEnd.test(text) ? lineEnd.lastIndex : text.length;
    const lines = text.slice(start, end).split(lineEnd);
    if (lines.at(-1) === "") lines.pop();
    yield { lines, firstLine };
    firstLine += lines.length;
    start = end;
  }
}

/** A line without its comment, and without the quotes that a spreadsheet puts around it. */
export function entryIn(line: string): string {
  let entry = line.trim();
  if (entry.includes("#")) entry = cut(` ${entry.replace("\t#", " #")}`, " #")[0].trim();
  return entry.length > 1 && entry.startsWith('"') && entry.endsWith('"') ? entry.slice(1, -1) : entry;
}

/** Gathers the lines of a file that are not applied, so that each reason gets one note. */
export class Omissions {
  readonly #byReason = new Map<string, { line: number; count: number }>();

  add(reason: string, line: number): void {
    const known = this.#byReason.get(reason);
    if (known) known.count++;
    else this.#byReason.set(reason, { line, count: 1 });
  }

  notes(file: string, code: string): Note[] {
    return Array.from(this.#byReason, ([reason, { line, count }]) => {
      const message = count === 1 ? reason : `${reason} (and ${count - 1} more like this)`;
      return { file, line, column: 1, code, message };
    });
  }
}
