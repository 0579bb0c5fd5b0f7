import type { RuleEntry } from "../rules/own-format.js";
import type { Example } from "./candidates.js";
import { groupBy } from "./groups.js";
import { holdsSecret } from "./secrets.js";
import { minPathsOf, outweigh, thresholdOf } from "./thresholds.js";
import type { Move, Trial } from "./trial.js";

/** An example, with the path that a new rule would see. */
interface Located {
  readonly example: Example;
  readonly path: string;
}

/** A pattern of paths on which a rule holds, with the examples that support it there and the keys that it changes. */
export interface Place {
  readonly pattern: string;
  readonly examples: readonly Example[];
  readonly moves: readonly Move[];
}

const MAX_DEPTH = 8;

/** The deepest folder that contains all these paths. */
function folderOf(located: readonly Located[]): string {
  const first = located[0]?.path ?? "/";
  let length = first.length;
  for (const { path } of located) {
    let common = 0;
    while (common < length && path[common] === first[common]) common++;
    length = common;
  }
  return first.slice(0, first.lastIndexOf("/", length - 1) + 1);
}

/** The widest paths on which the evidence supports a rule: all paths, or else folders, or else single paths. */
export function placesFor(
  entry: RuleEntry,
  examples: readonly Example[],
  everywhere: readonly Move[],
  trial: Trial,
): Place[] {
  const threshold = thresholdOf(entry);
  function tryOn(pattern: string, located: readonly Located[], moves: readonly Move[]): Place | undefined {
    if (holdsSecret(pattern)) return undefined;
    const isSound =
      !pattern.slice(0, -1).includes("*") && outweigh(located.length, trial.objectionsTo(moves), threshold);
    return isSound ? { pattern, examples: located.map(({ example }) => example), moves } : undefined;
  }

  function search(located: readonly Located[], around: readonly Move[], depth: number): Place[] {
    if (located.length < threshold.minExamples || depth > MAX_DEPTH) return [];
    const folder = depth === 0 && threshold.reach !== "page" ? "/" : folderOf(located);
    const moves = folder === "/" ? around : around.filter(({ group }) => group.key.path.startsWith(folder));
    const stems = new Set(located.map(({ example }) => example.pages[0].stem)).size;
    const isWide = stems >= (threshold.reach === "page" ? minPathsOf(entry, folder) : depth === 0 ? 1 : 2);
    const whole = isWide ? tryOn(`${folder}*`, located, moves) : undefined;
    if (whole !== undefined || threshold.reach === "host") return whole ? [whole] : [];

    // A part is a folder within this one, or a single path.
    const partOf = (path: string): string => {
      const slash = path.indexOf("/", folder.length);
      return slash >= 0 ? `${path.slice(0, slash)}/*` : path;
    };
    const movesByPart = groupBy(moves, ({ group }) => partOf(group.key.path));
    return [...groupBy(located, ({ path }) => partOf(path))].flatMap(([part, some]) => {
      const within = movesByPart.get(part) ?? [];
      if (part !== some[0]?.path) return search(some, within, depth + 1);
      return part.includes("*") || entry.rule === "replace-path" || threshold.reach !== "page"
        ? []
        : (tryOn(part, some, within) ?? []);
    });
  }

  const located = examples.map((example) => ({ example, path: trial.keyOf(example.pages[0]).path }));
  // A `keep-parts` rule needs no paths, since its own patterns limit where it applies.
  if (entry.patterns !== undefined) return [tryOn("/*", located, everywhere) ?? []].flat();
  return search(located, everywhere, 0);
}
