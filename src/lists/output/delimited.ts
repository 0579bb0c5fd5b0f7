// CSV (RFC 4180) and TSV, which is quoted in the same way.
import { inQuotes, ListError } from "../error.js";
import { asText, writeCell } from "../spreadsheet.js";
import { textIn, type Value, type Writer } from "./values.js";

/** A signed number, such as -1,5 or -12%, or a sign alone. A spreadsheet does not run these as formulas. */
const SIGNED = /^[-+](?:[\d.,]+(?:e[-+]?\d+| ?%)?)?$/i;

function delimitedBy(delimiter: string): Writer {
  // Most cells need neither quotes nor the apostrophe that disarms a formula.
  const isPlain = new RegExp(`^(?:[\\w/][^${delimiter}"\\r\\n]*)?$`);

  function cellOf(value: Value): string {
    const text = textIn(value);
    if (isPlain.test(text)) return text;
    // Most programs write TSV without quotes, so a reader would take such a cell for several rows.
    if (delimiter === "\t" && text.includes("\t") && /[\r\n]/.test(text))
      throw new ListError(
        "unwritable",
        `TSV cannot hold a cell with both a tab and a line break, as ${inQuotes(text.slice(0, 40).replace(/\s/g, " "))} has; write CSV`,
      );
    return writeCell(SIGNED.test(text) ? text : asText(text), delimiter);
  }

  // A single empty cell is written as "", since readers skip an empty line.
  const lineOf = (values: readonly Value[]): string => values.map(cellOf).join(delimiter) || '""';
  return {
    header: lineOf,
    line: ({ values }) => lineOf(values),
    textsAround: (names) => [...names.map((_, index) => (index > 0 ? delimiter : "")), ""],
    delimiter,
  };
}

export const csv = delimitedBy(",");
export const tsv = delimitedBy("\t");
