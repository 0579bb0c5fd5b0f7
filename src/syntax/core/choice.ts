import { errorIn, type UriError } from "./error.js";

type Kind = "standard" | "charset" | "component" | "level" | "platform" | "rule" | "choice";

/** The error for a name that is not among `names`, suggesting the nearest one that is. */
export function unknownName(kind: Kind, name: unknown, names: Iterable<string>): UriError {
  const given = String(name).slice(0, 64);
  const typed = given.toLowerCase();
  const [nearest] = [...names].sort((a, b) => editDistance(typed, a) - editDistance(typed, b));
  return errorIn(given, `unknown-${kind}`, `unknown ${kind} ${JSON.stringify(given)}; did you mean "${nearest}"?`);
}

function editDistance(a: string, b: string): number {
  let row = [...Array(b.length + 1).keys()];
  for (let i = 0; i < a.length; i++) {
    let left = i + 1;
    row = row.map((above, j, previous) => {
      if (j > 0) left = Math.min(above + 1, left + 1, (previous[j - 1] ?? 0) + (a[i] === b[j - 1] ? 0 : 1));
      return left;
    });
  }
  return row[b.length] ?? 0;
}
