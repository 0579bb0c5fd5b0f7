// Conditions on a row's other columns, such as "Status Code=404" or "Clicks>=10".
import { isDate } from "../syntax/core/realm.js";
import type { BlockCells } from "./block-cells.js";
import { ColumnFigures, type FigureOptions, valueIn } from "./column-figures.js";
import { inQuotes, ListError } from "./error.js";
import { Figures, timeOf } from "./figures.js";
import { isPassive } from "./keys/keyer.js";
import { Pattern } from "./pattern.js";
import { Row } from "./row.js";

/** One condition, or several that must all hold. Each is a column, then =, !=, <, <=, >, >=, ~ or !~, then a value. */
export type WhereOption<Column extends string | number = string> =
  Condition<Column> | readonly Condition<Column>[] | undefined;

/**
 * The type checks only the column and the operator. The bare `Column` accepts any string if the columns are not typed.
 */
type Condition<Column extends string | number> =
  `${Column | `"${Column}"`}${"" | " "}${"=" | "!=" | "<" | ">" | "~" | "!~"}${string}` | (Column & string);

type Around = () => readonly (Row | null)[];

interface Test<R> {
  holds(record: R, around?: Around): boolean;
  /** A shortcut, which gives undefined for a cell that `holds` must judge. */
  holdsAt(cells: BlockCells, index: number): boolean | undefined;
}

/** How to read cells as numbers that compare with `bound`. */
interface Scale<R> {
  readonly bound: number;
  of(record: R, around?: Around): number | undefined;
  /** A shortcut, which may decline. */
  at?(cells: BlockCells, index: number): number | undefined;
}

const OPERATOR = /[!<>=]=|!~|[<>=~]/y;
const DAY_MS = 86_400_000;

const ORDERINGS: Readonly<Record<string, (a: number, b: number) => boolean>> = {
  "<": (a, b) => a < b,
  "<=": (a, b) => a <= b,
  ">": (a, b) => a > b,
  ">=": (a, b) => a >= b,
};

function refuse(condition: string, fault: string): never {
  throw new ListError("wrong-option", `\`where\`: ${inQuotes(condition)} ${fault}`);
}

/** Quotes let a name hold an operator, and a value start or end with a space. */
function unquoted(text: string): string {
  const trimmed = text.trim();
  const isQuoted = trimmed.length > 1 && /^["']/.test(trimmed) && trimmed.at(-1) === trimmed[0];
  return isQuoted ? trimmed.slice(1, -1) : trimmed;
}

function partsOf(condition: string): { column: string; operator: string; value: string } {
  const nameEnd = condition.trimStart().startsWith('"') ? condition.indexOf('"', condition.indexOf('"') + 1) + 1 : 0;
  const start = nameEnd + condition.slice(nameEnd).search(/[<>=~]|![=~]/);
  OPERATOR.lastIndex = start;
  const [operator] = (start >= nameEnd && OPERATOR.exec(condition)) || [];
  const column = unquoted(condition.slice(0, start));
  if (operator === undefined || column === "")
    refuse(
      condition,
      "is not a column, an operator and a value, as in Clicks>=10; the operators are = != < <= > >= ~ !~",
    );
  const value = condition.slice(start + operator.length);
  // "a=>5" and "a<>5" are mistyped operators. Read as a comparison with the text ">5", they would match nothing.
  if (!operator.endsWith("~") && /^[<>=~]/.test(value))
    refuse(
      condition,
      "has two operators; use one of = != < <= > >= ~ !~, and put a value that starts with one in quotes",
    );
  return { column, operator, value: unquoted(value) };
}

function textIn(record: unknown, column: string): string {
  const value = valueIn(record, column);
  return isDate(value) ? (value.toJSON() ?? "") : `${value ?? ""}`.trim();
}

function textTest<R>(column: string, accepts: (text: string) => boolean): Test<R> {
  return {
    holds: (record) => accepts(textIn(record, column)),
    holdsAt(cells, index) {
      const text = cells.textAt(index)?.trim();
      // The whole row may be blank, which only the general code can tell, so an empty cell is declined.
      return text ? accepts(text) : undefined;
    },
  };
}

export class Where<R> {
  /** The column of each condition. */
  readonly columns: readonly string[];
  hasPatterns = false;
  readonly #tests: readonly Test<R>[];
  readonly #options: FigureOptions<R>;

  static of<R>(where: WhereOption, options: FigureOptions<R>): Where<R> | undefined {
    const conditions = [where ?? []].flat();
    return conditions.length > 0 ? new Where(conditions, options) : undefined;
  }

  private constructor(conditions: readonly string[], options: FigureOptions<R>) {
    this.#options = options;
    this.columns = conditions.map((condition) => partsOf(condition).column);
    this.#tests = conditions.map((condition) => this.#testOf(condition));
  }

  /** A condition on a column that is `absent` from the record's list does not apply. */
  holds(record: R, absent: readonly (string | number)[], around?: Around): boolean {
    // A row that cannot be read has no cells to judge it by, and must not vanish unreported.
    const fault = record instanceof Row ? record.problem?.code : undefined;
    if (fault !== undefined && fault !== "identifier-missing" && fault !== "invalid-utf-8") return true;
    // A comment has no cells either. Other rows without a URL, such as a log's bad requests, do and are tested.
    if (record instanceof Row && isPassive(record) && /^[\s\0]*[#!]/.test(record.text)) return true;
    return this.#tests.every(
      (test, index) => absent.includes(this.columns[index] as string) || test.holds(record, around),
    );
  }

  /** A shortcut of `holds` for a row of a block, given the cells of each of `columns`. On undefined, use `holds`. */
  holdsAt(columns: readonly (BlockCells | undefined)[], index: number): boolean | undefined {
    for (let at = 0; at < columns.length; at++) {
      const cells = columns[at];
      const holds = cells && this.#tests[at]?.holdsAt(cells, index);
      if (holds !== true) return holds;
    }
    return true;
  }

  #testOf(condition: string): Test<R> {
    const { column, operator, value } = partsOf(condition);
    const isWanted = !operator.startsWith("!");
    if (operator.endsWith("~")) {
      const pattern = this.#patternOf(condition, value);
      return textTest(column, (text) => pattern.test(text) === isWanted);
    }
    const ordering = ORDERINGS[operator];
    const scale = this.#scaleOf(condition, column, value, ordering !== undefined);
    if (scale === undefined && ordering === undefined) return textTest(column, (text) => (text === value) === isWanted);
    if (scale === undefined)
      return refuse(condition, "compares with something that is neither a number nor a date such as 2024-01-31");
    const { bound } = scale;
    const accepts = (figure = Number.NaN): boolean => ordering?.(figure, bound) ?? (figure === bound) === isWanted;
    return {
      holds: (record, around) =>
        ordering === undefined && textIn(record, column) === value ? isWanted : accepts(scale.of(record, around)),
      holdsAt(cells, index) {
        const figure = scale.at?.(cells, index);
        return figure === undefined ? undefined : accepts(figure);
      },
    };
  }

  #patternOf(condition: string, source: string): Pattern {
    this.hasPatterns = true;
    try {
      return new Pattern(new RegExp(source));
    } catch (error) {
      return refuse(condition, `has an invalid pattern: ${(error as Error).message}`);
    }
  }

  /** Undefined unless the value is a number or a date. With `isStrict`, a cell of another kind is reported. */
  #scaleOf(condition: string, column: string, value: string, isStrict: boolean): Scale<R> | undefined {
    const { decimal, onNotANumber } = this.#options;
    const time = timeOf(value);
    if (!Number.isNaN(time)) {
      const of = (record: R): number | undefined => {
        const cell = textIn(record, column);
        const own = timeOf(cell);
        if (Number.isNaN(own) && isStrict && !/^-?$/.test(cell))
          onNotANumber(record, `the column ${inQuotes(column)} has no date such as 2024-01-31, so the row is left out`);
        // A condition that gives only a date applies to the whole day, so the cell's time is dropped.
        return value.length === "2024-01-31".length ? Math.floor(own / DAY_MS) * DAY_MS : own;
      };
      return { bound: time, of };
    }
    // A number holds only fifteen digits, so longer ids are compared as text.
    if (!isStrict && /\d{16}/.test(value)) return undefined;
    const isPlain = decimal === undefined && /^-?\d+\.\d+$/.test(value);
    const bound = isPlain
      ? Number(value)
      : new Figures(column, decimal).read(value, { place: () => `\`where\`: ${inQuotes(condition)}` });
    if (bound === undefined || Number.isNaN(bound)) return undefined;
    const figures = new ColumnFigures<R>(
      { column },
      isStrict ? this.#options : { ...this.#options, onNotANumber() {} },
    );
    return {
      bound,
      at: (cells, index) => figures.at(cells, index),
      of: (record, around) => figures.of(record, around),
    };
  }
}
