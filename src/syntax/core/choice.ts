import { errorIn, type UriError } from "./error.js";

type Kind = "standard" | "charset" | "component" | "level" | "platform" | "rule" | "choice";

/** The error for a name that is not among `names`. It suggests the nearest one, or lists them all if none is near. */
export function unknownName(kind: Kind, name: unknown, names: readonly string[]): UriError {
  const given = String(name).slice(0, 64);
  const typed = given.toLowerCase();
  const [nearest] = [...names].sort((a, b) => editDistance(typed, a) - editDistance(typed, b)) as [string];
  // One slip is allowed for every three characters.
  const isNear = 3 * editDistance(typed, nearest) < typed.length + 3;
  const advice = isNear ? `did you mean "${nearest}"?` : `choose from ${names.join(", ")}`;
  return errorIn(given, `unknown-${kind}`, `unknown ${kind} ${JSON.stringify(given)}; ${advice}`);
}

/** Levenshtein's distance. `b` is not empty. */
function editDistance(a: string, b: string): number {
  let row = [...b].map((_, j) => j + 1);
  for (let i = 0; i < a.length; i++) {
    let left = i + 1;
    row = row.map((above, j) => {
      left = Math.min(above + 1, left + 1, (row[j - 1] ?? i) + (a[i] === b[j] ? 0 : 1));
      return left;
    });
  }
  return row.at(-1) as number;
}
