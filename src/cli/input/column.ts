import { UsageError } from "../errors.js";
import { withoutPasswords } from "../passwords.js";

const USUAL_NAMES = ["url", "uri", "iri", "link", "href"];

export function isNumber(column: string | undefined): column is string {
  return /^\d+$/.test(column ?? "");
}

/** The indices of the names that `--column` can mean, or that are usual without it. */
export function columnsNamed(names: readonly string[], column: string | undefined): number[] {
  const wanted = column === undefined ? USUAL_NAMES : [column.trim().normalize().toLowerCase()];
  const matches = names.flatMap((name, index) => (wanted.includes(name.trim().normalize().toLowerCase()) ? index : []));
  const exact = matches.filter((index) => names[index] === column);
  return exact.length === 1 ? exact : matches;
}

/** The index of the one column to read. Otherwise the message lists them all. */
export function chooseColumn(names: readonly string[], column: string | undefined, file: string): number {
  const found = isNumber(column) ? [Number(column) - 1].filter((index) => index in names) : columnsNamed(names, column);
  if (found.length === 1) return found[0] as number;
  const wanted = column === undefined ? `named ${USUAL_NAMES.join(", ")}` : `"${column}"`;
  const listing = names.map((name, index) => `${index + 1} "${withoutPasswords(name).slice(0, 40)}"`).join(", ");
  throw new UsageError(
    `${file}: ${found.length === 0 ? "no" : "more than one"} column is ${wanted}; choose with --column from ${listing}`,
  );
}
