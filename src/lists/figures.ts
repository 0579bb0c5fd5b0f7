import { inQuotes, ListError } from "./error.js";

/** The decimal mark of a file's numbers. The other mark, or a space, may separate thousands. */
export type Decimal = "point" | "comma";

/** A cell's value under each decimal mark, or NaN if the cell is not a number under that mark. */
type Readings = Readonly<Record<Decimal, number>>;

/** Longer text is not read as a number. The limit also keeps the patterns below fast. */
const MAX_LENGTH = 64;
const SHAPES: Readonly<Record<Decimal, RegExp>> = {
  // Indian lakhs are groups of two.
  point: /^(?:\d{0,60}|[1-9]\d{0,2}(?:[, ']\d{2,3}){0,19}[, ']\d{3})(?:\.\d{0,60})?(?:e[+-]?\d{1,3})?$/i,
  comma: /^(?:\d{0,60}|[1-9]\d{0,2}(?:[. ']\d{3}){1,20})(?:,\d{0,60})?(?:e[+-]?\d{1,3})?$/i,
};

/** A fraction that is not ambiguous. A point could separate thousands only if exactly three digits followed it. */
const PLAIN_FRACTION = /^-?\d{1,20}\.(?:\d\d?|\d{4,20})$/;

/** A cell without its currency or percent sign, which may stand on either side of the digits but not among them. */
function withoutUnit(cell: string): string {
  const pieces = cell.split(/[\p{Sc}%]/u);
  return pieces.filter((piece) => /\d/.test(piece)).length > 1 ? "" : pieces.join("");
}

function readingsOf(cell: string): Readings {
  if (PLAIN_FRACTION.test(cell)) return { point: Number(cell), comma: Number.NaN };
  const written = cell.length > MAX_LENGTH ? "" : withoutUnit(cell).replace(/\s/g, " ").replaceAll("’", "'").trim();
  // Accountants write a negative amount in parentheses. An apostrophe in front keeps a cell from being a formula.
  const [, opening, minus, digits = "", closing] = /^'?(\()?(?:([-−])|\+)? ?([^()]{0,64})(\))?$/.exec(written) ?? [];
  const sign = !opening !== !closing || !/\d/.test(digits) ? Number.NaN : opening || minus ? -1 : 1;
  const valueUnder = (decimal: Decimal, separators: RegExp): number =>
    SHAPES[decimal].test(digits.trim()) ? sign * Number(digits.replace(separators, "").replace(",", ".")) : Number.NaN;
  return { point: valueUnder("point", /[, ']/g), comma: valueUnder("comma", /[. ']/g) };
}

/** The decimal mark that a cell proves, if the cell is a number under only one of the two. */
function evidenceIn({ point, comma }: Readings): Decimal | undefined {
  if (Number.isNaN(point) === Number.isNaN(comma)) return undefined;
  return Number.isNaN(point) ? "comma" : "point";
}

/** The place and the neighbours of a cell. They are consulted only when the cell is ambiguous, as 1,234 is. */
export interface Surroundings {
  place(): string;
  /** Other cells of the column. */
  others?(): Iterable<string>;
  /** The file has commas between its cells, which suggests that its decimal mark is a point. */
  readonly isCommaSeparated?: boolean;
  onAssumed?(message: string): void;
}

/** Reads the numbers of one column as spreadsheets export them. It never guesses in silence what 1,234 means. */
export class Figures {
  readonly #column: string;
  #decimal: Decimal | undefined;
  /** Whether an ambiguous cell has been read with a decimal mark that was inferred, and not given as an option. */
  #hasRelied = false;
  readonly #isStated: boolean;

  constructor(column: string | number, decimal: Decimal | undefined) {
    this.#column = `${column}`;
    this.#decimal = decimal;
    this.#isStated = decimal !== undefined;
  }

  /** Undefined for an empty cell, and NaN for a cell that is not a number. */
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

  /** A shortcut of `read` for a plain fraction, once the decimal mark is known to be a point. Otherwise undefined. */
  readPlain(written: string): number | undefined {
    return this.#decimal === "point" && PLAIN_FRACTION.test(written) ? Number(written) : undefined;
  }

  #decide(cell: string, surroundings: Surroundings): Decimal {
    const shown = new Set(Array.from(surroundings.others?.() ?? [], (other) => evidenceIn(readingsOf(other.trim()))));
    if (shown.has("point") !== shown.has("comma")) return shown.has("point") ? "point" : "comma";
    const { point, comma } = readingsOf(cell);
    if (shown.has("point") || !surroundings.isCommaSeparated || !cell.includes(","))
      this.#refuse(surroundings, cell, `may be ${point} or ${comma}`);
    surroundings.onAssumed?.(
      `${inQuotes(cell)} in the column ${inQuotes(this.#column)} is read as ${point}, since commas separate the cells; if the comma is a decimal mark, say \`decimal: "comma"\``,
    );
    return "point";
  }

  #refuse(surroundings: Surroundings, cell: string, fault: string): never {
    throw new ListError(
      "wrong-option",
      `${surroundings.place()}: ${inQuotes(cell)} in the column ${inQuotes(this.#column)} ${fault}; name the decimal mark with \`decimal: "point"\` or \`decimal: "comma"\``,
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
 * Adds two numbers and rounds to fifteen significant digits, so that the errors of binary fractions cannot pile up. NaN
 * stands for a missing number, and is ignored.
 */
export function sumOf(a: number, b: number): number {
  if (Number.isNaN(a) || Number.isNaN(b)) return Number.isNaN(a) ? b : a;
  const sum = a + b;
  if (Number.isInteger(a) && Number.isInteger(b)) return sum;
  const places = 14 - Math.floor(Math.log10(Math.max(Math.abs(a), Math.abs(b), Math.abs(sum))));
  // Only these powers of ten are exact.
  return places >= 0 && places <= 22 ? Math.round(sum * 10 ** places) / 10 ** places || 0 : sum;
}
