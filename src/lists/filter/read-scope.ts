import { ListError } from "../error.js";
import type { ScopeEntry } from "./scope-entries.js";
import { batchesOf, type NamedText } from "./texts.js";

/**
 * Calls `step` for each index below `count`, and throws if a user's pattern hangs during a step. A step may be
 * interrupted and repeated.
 */
export type Watch = (count: number, step: (index: number) => void, placeAt: (index: number) => string) => void;

export const unwatched: Watch = (count, step) => {
  for (let index = 0; index < count; index++) step(index);
};

type Read = (value: string) => ScopeEntry[];

/** The entries of each value of an option. */
export function entriesOfValues(option: string, values: readonly string[], read: Read, watch: Watch): ScopeEntry[][] {
  const entries: ScopeEntry[][] = [];
  const step = (index: number): void => {
    entries[index] = read(values[index] as string);
  };
  watch(values.length, step, (index) => `\`${option}\`: ${JSON.stringify(values[index]?.slice(0, 200))}`);
  return entries;
}

/** The entries of each line of some scope files, a batch at a time. An error names the line, if its file has a name. */
export function* entriesOfFiles(files: readonly NamedText[], read: Read, watch: Watch): Generator<ScopeEntry[][]> {
  for (const { name, text } of files) {
    for (const { lines, firstLine } of batchesOf(text)) {
      const entries: ScopeEntry[][] = [];
      const placeAt = (index: number): string => `${name ?? "<scope>"}:${firstLine + index}:1`;
      const step = (index: number): void => {
        try {
          entries[index] = read(lines[index] as string);
        } catch (error) {
          if (name === undefined || !(error instanceof ListError)) throw error;
          throw new ListError(error.code, `${placeAt(index)}: ${error.message}`);
        }
      };
      watch(lines.length, step, placeAt);
      yield entries;
    }
  }
}
