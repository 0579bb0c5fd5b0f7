import { redact } from "../../meaning/display/redact.js";
import { startsWithHost } from "../../syntax/uri/default-scheme.js";
import { inQuotes, ListError } from "../error.js";
import type { Input } from "../input/input.js";
import type { OpenOptions } from "../list.js";

const URL_NAMES = ["url", "uri", "iri", "link", "href"];
/** These may also head a street address or a count of lines, so the cells under them must hold URLs too. */
const LIKELY_NAMES = ["address", "loc"];
export const KNOWN_NAMES = [...URL_NAMES, ...LIKELY_NAMES];

const isAbsolute = (cell: string): boolean =>
  /^(?:[a-z][a-z\d+.-]*:\/\/|(?:mailto|urn|tel|data|doi|magnet):\S)/i.test(cell);
// A version, a price and a date with dots have no letters after their last dot.
const isHostFirst = (cell: string): boolean =>
  startsWithHost(cell) && /^[^/?#]*\.\p{L}{2}[^./?#]*(?![^/?#])/u.test(cell.slice(0, 256));
const isPath = (cell: string): boolean => /^\.{0,2}\//.test(cell);
/** A bare host does not count, since `example.com` may be in a column of domains, and `report.pdf` is not a host. */
const isReference = (cell: string): boolean =>
  isAbsolute(cell) || isPath(cell) || (isHostFirst(cell) && /^www\.|[/?]/i.test(cell));

export function looksLikeUrl(cell = ""): boolean {
  return isReference(cell.trim()) || isHostFirst(cell.trim());
}

/** Whether a cell says that it has no value. */
export function isPlaceholder(cell = ""): boolean {
  return /^(?:[-–—?]{0,3}|#?n\/?a|none|null|nan|unknown|\([a-z ]{1,20}\))$/i.test(cell.trim());
}

export function hasAbsoluteUrl(cells: readonly string[]): boolean {
  return cells.some((cell) => isAbsolute(cell.trim()));
}

/** Whether at least half the filled cells of a column pass a test, by default that of looking like a URL. */
export function holdsUrls(
  records: readonly string[][],
  index: number,
  test: (cell: string) => boolean = looksLikeUrl,
): boolean {
  const cells = records.map((cells) => cells[index]?.trim() ?? "").filter((cell) => !isPlaceholder(cell));
  return cells.length > 0 && cells.filter((cell) => test(cell)).length * 2 >= cells.length;
}

export function isNumber(column: string | number | undefined): boolean {
  return /^\d+$/.test(`${column}`);
}

/** Two names of columns are the same if they fold to the same text. */
export const folded = (name: string): string => name.trim().normalize().toLowerCase();

export function isSameName(a: string, b: string): boolean {
  return folded(a) === folded(b);
}

export function columnsNamed(names: readonly string[], wanted: readonly string[]): number[] {
  const keys = wanted.map(folded);
  return names.flatMap((name, index) => (keys.includes(folded(name)) ? index : []));
}

/** The indices that a name or a number can mean. Of names that differ only in letter case, the exact one counts. */
export function columnsMeant(names: readonly string[], column: string | number): number[] {
  if (isNumber(column)) return [Number(column) - 1].filter((index) => index in names);
  const matches = columnsNamed(names, [`${column}`]);
  const exact = matches.filter((index) => names[index] === column);
  return exact.length === 1 ? exact : matches;
}

const shown = (name: string): string => inQuotes(redact(name).slice(0, 40));

/** The error for a column that is missing or ambiguous. Its message lists the file's columns. */
function columnError(file: string, names: readonly string[], count: number, wanted: string, option: string): ListError {
  const listing = names.slice(0, 100).map((name, index) => `${index + 1} ${shown(name)}`);
  const fault = `${count === 0 ? "no" : "more than one"} column is ${wanted}`;
  return new ListError("wrong-option", `${file}: ${fault}; choose with ${option} from ${listing.join(", ")}`);
}

/** Throws unless a name or a number means exactly one column. `option` is named in the error; pass it in backticks. */
export function requireOne(file: string, names: readonly string[], column: string | number, option: string): void {
  const { length } = columnsMeant(names, column);
  if (length !== 1) throw columnError(file, names, length, inQuotes(`${column}`), option);
}

/** The columns that hold URLs. With `takesHosts`, columns of bare host names count if no column holds full URLs. */
export function columnsWithUrls(records: readonly string[][], width: number, takesHosts = false): number[] {
  const indices = [...Array(width).keys()];
  const found = indices.filter((index) => holdsUrls(records, index, isReference));
  return found.length === 0 && takesHosts ? indices.filter((index) => holdsUrls(records, index)) : found;
}

/** What the start of a file shows of its columns. Without a header, `names` is the first record. */
interface Columns {
  readonly names: readonly string[];
  readonly hasHeader: boolean;
  readonly records: readonly string[][];
  readonly line: number;
}

/**
 * The column of identifiers: the one that was asked for, or else one with a name such as "url", or else the only one
 * that holds URLs.
 */
export function chooseColumn(input: Input, { names, hasHeader, records, line }: Columns, options: OpenOptions): number {
  const { baseColumn, defaultScheme, onNote } = options;
  const column = options.column ?? (hasHeader ? options.pickColumn?.(names) : undefined);
  const [base] = baseColumn === undefined ? [] : columnsMeant(names, baseColumn);
  const called = (wanted: readonly string[]): number[] =>
    hasHeader ? columnsNamed(names, wanted).filter((index) => index !== base) : [];
  const refuse = (count: number, wanted: string): never => {
    input.throwIfFailed();
    throw columnError(input.name, names, count, wanted, "`column`");
  };
  const named = column !== undefined ? columnsMeant(names, column) : called(URL_NAMES);
  if (named.length === 1) return named[0] as number;
  if (column !== undefined) return refuse(named.length, inQuotes(`${column}`));
  if (named.length > 1) return refuse(named.length, `named ${URL_NAMES.join(", ")}`);
  if (names.length === 1 && !hasHeader) return 0;

  const takesHosts = defaultScheme !== undefined || names.length === 1;
  const full = columnsWithUrls(records, names.length, takesHosts).filter((index) => index !== base);
  const hasSome = (index: number): boolean => index !== base && hasAbsoluteUrl(records.map((row) => row[index] ?? ""));
  const holding = full.length > 0 ? full : [...names.keys()].filter(hasSome);
  const likely = called(LIKELY_NAMES).filter((index) => holding.length === 0 || holdsUrls(records, index));
  if (likely.length === 1) return likely[0] as number;
  const labels = holding.map((index) => `${index + 1}${hasHeader ? ` ${shown(names[index] as string)}` : ""}`);
  if (holding.length === 0) return refuse(0, `named ${URL_NAMES.join(", ")}, or holds URLs`);
  if (holding.length > 1) {
    const listing = labels.slice(0, 100).join(", ");
    throw new ListError(
      "wrong-option",
      `${input.name}: several columns hold URLs; choose with \`column\` from ${listing}`,
    );
  }
  const message = `reading column ${labels[0]}, the one that holds URLs; see \`column\``;
  onNote?.({ file: input.name, line, column: 1, code: "column-chosen", message });
  return holding[0] as number;
}

/** Looks up other columns by name, for `Row.cell`. */
export function columnFinder(names: readonly string[]): (name: string) => number | undefined {
  const found = new Map<string, number | undefined>();
  return (name) => {
    if (!found.has(name)) found.set(name, isNumber(name) ? Number(name) - 1 : columnsMeant(names, name)[0]);
    return found.get(name);
  };
}
