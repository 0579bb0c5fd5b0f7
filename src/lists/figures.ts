import { inQuotes, ListError } from "./error.js";

/** Which mark a file's numbers have before their fraction. The other, like a space, sets thousands apart. */
export type Decimal = "point" | "comma";

/** A cell's value under each convention. NaN where it is no number under that one. */
type Readings = Readonly<Record<Decimal, number>>;

/** A number holds any integer of so many digits. */
export const MAX_EXACT_DIGITS = 15;
/** Longer text is no number. The bound also keeps the patterns below cheap. */
const MAX_LENGTH = 64;
const SHAPES: Readonly<Record<Decimal, RegExp>> = {
  // Indian lakhs are groups of two.
  point: /^(?:\d{0,60}|[1-9]\d{0,2}(?:[, ']\d{2,3}){0,19}[, ']\d{3})(?:\.\d{0,60})?(?:e[+-]?\d{1,3})?$/i,
  comma: /^(?:\d{0,60}|[1-9]\d{0,2}(?:[. ']\d{3}){1,20})(?:,\d{0,60})?(?:e[+-]?\d{1,3})?$/i,
};

/** A cell without its currency or percent sign, which may stand on either side of the digits but not among them. */
function withoutUnit(cell: string): string {
  const pieces = cell.split(/[\p{Sc}%]/u);
  return pieces.filter((piece) => /\d/.test(piece)).length > 1 ? "" : pieces.join("");
}

function readingsOf(cell: string): Readings {
  // The usual fraction. Only before three digits could its point set thousands apart.
  if (/^-?\d{1,20}\.(?:\d\d?|\d{4,20})$/.test(cell)) return { point: Number(cell), comma: Number.NaN };
  const written = cell.length > MAX_LENGTH ? "" : withoutUnit(cell).replace(/\s/g, " ").replaceAll("’", "'").trim();
  // Accountants write a negative amount in parentheses. An apostrophe in front keeps a cell from being a formula.
  const [, opening, minus, digits = "", closing] = /^'?(\()?(?:([-−])|\+)? ?([^()]{0,64})(\))?$/.exec(written) ?? [];
  const sign = !opening !== !closing || !/\d/.test(digits) ? Number.NaN : opening || minus ? -1 : 1;
  const valueUnder = (decimal: Decimal, separators: RegExp): number =>
    SHAPES[decimal].test(digits.trim()) ? sign * Number(digits.replace(separators, "").replace(",", ".")) : Number.NaN;
  return { point: valueUnder("point", /[, ']/g), comma: valueUnder("comma", /[. ']/g) };
}

/** The convention that a cell can only have been written under, if any. */
function evidenceIn({ point, comma }: Readings): Decimal | undefined {
  if (Number.isNaN(point) === Number.isNaN(comma)) return undefined;
  return Number.isNaN(point) ? "comma" : "point";
}

/** Where a cell stands, and what is known of those around it. It is asked only when the cell is in doubt. */
export interface Surroundings {
  place(): string;
  /** Other cells of the column. */
  others?(): Iterable<string>;
  /** Its file has commas between its cells, as files from where the decimal mark is a point do. */
  readonly isCommaSeparated?: boolean;
  onAssumed?(message: string): void;
}

/** Reads the numbers of one column as spreadsheets export them. It never guesses in silence what 1,234 means. */
export class Figures {
  readonly #column: string;
  #decimal: Decimal | undefined;
  /** Whether a cell that was in doubt has been read by a convention that nobody stated. */
  #hasRelied = false;
  readonly #isStated: boolean;

  constructor(column: string | number, decimal: Decimal | undefined) {
    this.#column = `${column}`;
    this.#decimal = decimal;
    this.#isStated = decimal !== undefined;
  }

  /** Undefined for an empty cell, and NaN for one that is no number. */
  read(written: string, surroundings: Surroundings): number | undefined {
    if (/^\d{1,15}$/.test(written)) return Number(written);
    const cell = written.trim();
    if (["", "-", "--", "–", "—"].includes(cell)) return undefined;
    const readings = readingsOf(cell);
    if (this.#isStated || Object.is(readings.point, readings.comma)) return readings[this.#decimal ?? "point"];

    const evidence = evidenceIn(readings);
    this.#decimal ??= evidence ?? this.#decide(cell, surroundings);
    this.#hasRelied ||= evidence === undefined;
    if (evidence !== undefined && evidence !== this.#decimal) {
      if (this.#hasRelied)
        this.#refuse(
          surroundings,
          cell,
          `has a decimal ${evidence}, but cells before it were read with a decimal ${this.#decimal}`,
        );
      this.#decimal = undefined;
    }
    return readings[evidence ?? (this.#decimal as Decimal)];
  }

  #decide(cell: string, surroundings: Surroundings): Decimal {
    const shown = new Set(Array.from(surroundings.others?.() ?? [], (other) => evidenceIn(readingsOf(other.trim()))));
    if (shown.has("point") !== shown.has("comma")) return shown.has("point") ? "point" : "comma";
    const { point, comma } = readingsOf(cell);
    if (shown.has("point") || !surroundings.isCommaSeparated || !cell.includes(","))
      this.#refuse(surroundings, cell, `may be ${point} or ${comma}`);
    surroundings.onAssumed?.(
      `${inQuotes(cell)} in the column ${inQuotes(this.#column)} is read as ${point}, since commas separate the cells; else say \`decimal: "comma"\``,
    );
    return "point";
  }

  #refuse(surroundings: Surroundings, cell: string, fault: string): never {
    throw new ListError(
      "wrong-option",
      `${surroundings.place()}: ${inQuotes(cell)} in the column ${inQuotes(this.#column)} ${fault}; say which with \`decimal: "point"\` or \`decimal: "comma"\``,
    );
  }
}

const LOGGED_TIME = /^(\d\d)\/([A-Z][a-z]{2})\/(\d{4}):(\d\d:\d\d:\d\d [+-]\d{4})$/;

/** A date or time in ISO 8601 or the Common Log Format as a number that keeps its order, or NaN. */
export function timeOf(cell: string): number {
  const text = cell.trim();
  if (LOGGED_TIME.test(text)) return Date.parse(text.replace(LOGGED_TIME, "$1 $2 $3 $4"));
  if (!/^\d{4}-\d\d-\d\d(?:[T ]\d\d:\d\d[\d:.]{0,16}(?:Z|[+-]\d\d:?\d\d)?)?$/.test(text)) return Number.NaN;
  // Without a zone, Date would take a time as local.
  return Date.parse(
    text.length > 10 && !/[Z+-]/.test(text.slice(10)) ? `${text.replace(" ", "T")}Z` : text.replace(" ", "T"),
  );
}

/**
 * Adds as decimal arithmetic of fifteen digits does, so that the noise of binary fractions cannot pile up. NaN stands for no
 * number, and is passed over.
 */
export function sumOf(a: number, b: number): number {
  if (Number.isNaN(a) || Number.isNaN(b)) return Number.isNaN(a) ? b : a;
  const sum = a + b;
  if (Number.isInteger(a) && Number.isInteger(b)) return sum;
  const places = 14 - Math.floor(Math.log10(Math.max(Math.abs(a), Math.abs(b), Math.abs(sum))));
  // Only these powers of ten are exact.
  return places >= 0 && places <= 22 ? Math.round(sum * 10 ** places) / 10 ** places || 0 : sum;
}
