import { asciiOf, type CharSet, PCT_ENCODED } from "../core/char-set.js";

/** Compiles a sticky regex for each set, once. */
export function regexPerSet(source: (set: CharSet) => string): (set: CharSet) => RegExp {
  const compiled = new Map<CharSet, RegExp>();
  return (set) => {
    let regex = compiled.get(set);
    if (regex === undefined) {
      regex = new RegExp(source(set), "uy");
      compiled.set(set, regex);
    }
    return regex;
  };
}

/**
 * A sticky regex for characters of a set and escapes. It stops after 1024 characters or more, since in Unicode mode
 * each keeps backtracking state, so callers repeat it while it advances.
 */
export const runOf = regexPerSet((set) => runSource(set, "{0,1024}"));

export function runSource(set: CharSet, repeat: string): string {
  const ascii = `[${asciiOf(set)}]${repeat}`;
  return `${ascii}(?:(?:${PCT_ENCODED}|[${set}])${ascii})${repeat}`;
}
