// What the values of a column have in common, which decides whether they are written as numbers.
import { isPlaceholder } from "../../lists/formats/columns.js";
import { textIn, type Value } from "../../lists/output/values.js";

/** The number of digits that a double always holds exactly. A spreadsheet keeps no more. */
export const MAX_DIGITS = 15;

/**
 * A number as programs write it, without leading zeros or separators. It has no exponent, since a hash such as 12e345
 * would pass for a number.
 */
const PLAIN_NUMBER = /^(?!-0(?:\.0+)?$)-?(?:0|[1-9]\d*)(?:\.\d+)?$/;
/** In much of Europe, 1.234 means 1234. */
const MAYBE_THOUSANDS = /^-?[1-9]\d{0,2}\.\d{3}$/;

/** The digits of a number from the first that is not 0, without its exponent. */
function digitsOf(text: string): string {
  return text.replace(/e.*|[-.]/gi, "").replace(/^0+/, "");
}

/** Whether a number that is stored as a double is still the number that its text says. Long ids are not. */
export function fitsDouble(text: string): boolean {
  if (text.length <= MAX_DIGITS && !/e/i.test(text)) return true;
  if (/^-?\d+$/.test(text)) return digitsOf(text).length <= MAX_DIGITS;
  const number = Number(text);
  const digits = digitsOf(text);
  return Number.isFinite(number) && digitsOf(String(Math.abs(number))).padEnd(digits.length, "0") === digits;
}

/** Whether text without a type can be stored as a number without loss. */
export function isPlainNumber(text: string): boolean {
  return text.length <= 2 * MAX_DIGITS && PLAIN_NUMBER.test(text) && fitsDouble(text);
}

/** How many digits follow the point. */
export function scaleOf(text: string): number {
  return text.includes(".") ? text.length - text.indexOf(".") - 1 : 0;
}

/** A `placeholder` is text such as n/a, and a `word` is any other text that is no plain number. */
type Kind = "string" | "number" | "boolean" | "nested" | "plain number" | "placeholder" | "word";

export class Column {
  readonly name: string;
  /** The kinds of the column's values, apart from null and empty text. */
  readonly kinds = new Set<Kind>();
  /** The length of its longest text. */
  width = 0;
  /**
   * How many digits follow the point in the column's plain numbers, and whether any has a padded fraction such as .10.
   */
  readonly scales = new Set<number>();
  hasPaddedFraction = false;
  /** Whether all the column's numbers fit an integer of 64 bits, and whether all fit a double. */
  fitsInt64 = true;
  fitsDouble = true;
  /** Whether some number has three decimals that cannot be a group of thousands, as 0.250 has. */
  #hasThreeDecimals = false;
  #mayBeThousands = false;
  #hasSureFraction = false;

  constructor(name: string) {
    this.name = name;
  }

  /**
   * Whether the column's untyped text is read as numbers. One postcode with a leading zero keeps the whole column text.
   */
  get spellsNumbers(): boolean {
    return (
      this.kinds.has("plain number") && !this.kinds.has("word") && (this.#hasSureFraction || !this.#mayBeThousands)
    );
  }

  /** A program writes all of a table's figures alike, so 0.250 in one column shows what 1.234 is in another. */
  static shareDecimalPoint(columns: readonly Column[]): void {
    if (!columns.some((column) => column.spellsNumbers && column.#hasThreeDecimals)) return;
    for (const column of columns) column.#hasSureFraction = true;
  }

  add(value: Value): void {
    if (value === null || value === "") return;
    const text = textIn(value);
    this.width = Math.max(this.width, text.length);
    if (typeof value === "string") this.#addUntyped(text);
    else this.kinds.add(value.type);
    if (typeof value === "string" || value.type !== "number") return;
    this.fitsInt64 &&= /^-?\d{1,19}$/.test(text) && BigInt.asIntN(64, BigInt(text)) === BigInt(text);
    this.fitsDouble &&= fitsDouble(text);
  }

  #addUntyped(text: string): void {
    if (this.kinds.has("word")) return;
    const kind = isPlainNumber(text) ? "plain number" : isPlaceholder(text) ? "placeholder" : "word";
    this.kinds.add(kind);
    if (kind !== "plain number") return;
    this.scales.add(scaleOf(text));
    if (!text.includes(".")) return;
    this.fitsInt64 = false;
    this.hasPaddedFraction ||= text.endsWith("0") && !text.endsWith(".0");
    const mayBeThousands = MAYBE_THOUSANDS.test(text);
    this.#mayBeThousands ||= mayBeThousands;
    this.#hasSureFraction ||= !mayBeThousands;
    this.#hasThreeDecimals ||= !mayBeThousands && scaleOf(text) === 3;
  }
}
