/** A value of a source that has types. Its text is as the source spells it, so a number is never rounded. */
export interface Typed {
  /** The text of a `nested` value, which is an object or an array, is JSON. */
  readonly type: "string" | "number" | "boolean" | "nested";
  readonly text: string;
}

/** What a cell holds. A plain string is text whose source has no types, as in CSV, so it may spell a number. */
export type Value = string | Typed | null;

/** A row of a table, whatever its format. */
export interface Cells {
  /** No two names are equal. The rows of a list share one array as long as they have exactly its header's columns. */
  readonly names: readonly string[];
  readonly values: readonly Value[];
}

/** Makes the lines of one format. */
export interface Writer {
  /** Only a format that names its columns above its rows has this. */
  header?(names: readonly string[]): string;
  line(cells: Cells): string;
  /**
   * For a format whose lines are only cells and fixed texts: the text before each cell, and then the text after the
   * last.
   */
  textsAround?(names: readonly string[]): readonly string[];
  /** The text between cells. A cell that contains it is quoted. Undefined for JSON. */
  readonly delimiter?: string;
}

export function textIn(value: Value): string {
  return typeof value === "string" ? value : (value?.text ?? "");
}

/** For a `boolean`, which JSON spells in lower case and a workbook in upper. */
export function isTrue(value: Value): boolean {
  return textIn(value).toLowerCase() === "true";
}

export function numberValue(number: number | undefined): Value {
  return number === undefined || !Number.isFinite(number) ? null : { type: "number", text: String(number) };
}

/** Makes column names distinct. An empty name becomes one like `column3`, and a repeated name one like `title_2`. */
export function distinctNames(given: readonly string[]): string[] {
  const reserved = new Set(given);
  /** For each name that is in use, the last number that went after it. */
  const numbers = new Map<string, number>();
  return given.map((written, index) => {
    const stem = written.trim() === "" ? `column${index + 1}` : written;
    let number = numbers.get(stem) ?? (stem !== written && reserved.has(stem) ? 1 : 0);
    let name = stem;
    if (number === 0) number = 1;
    else
      do name = `${stem}_${++number}`;
      while (reserved.has(name));
    numbers.set(stem, number);
    reserved.add(name);
    return name;
  });
}
