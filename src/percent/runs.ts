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
 * A sticky regex for characters of a set and escapes. It stops after a bounded number of escapes and non-ASCII
 * characters, since each keeps backtracking state, so callers repeat it while it advances.
 */
export const runOf = regexPerSet((set) => {
  const ascii = `[${asciiOf(set)}]*`;
  return `${ascii}(?:(?:${PCT_ENCODED}|[${set}])${ascii}){0,1024}`;
});
