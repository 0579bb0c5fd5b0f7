import { parse } from "csv-parse/sync";
import fc from "fast-check";
import { expect, it } from "vitest";
import { recordsOf } from "../../src/lists/formats/table-scanner.js";
import { forAll } from "../support/arbitraries.js";

const textOf = (units) => fc.string({ unit: fc.constantFrom(...units), maxLength: 5 });
const cellsOf = (text, delimiter) =>
  [...recordsOf(Buffer.from(text), delimiter.charCodeAt(0), true)].map(({ cells }) => cells);

it.each([",", ";", "\t"])("reads what csv-parse reads, between %j", (delimiter) => {
  // In TSV, quotes around both a tab and a line break are data.
  const inQuotes = delimiter === "\t" ? fc.oneof(textOf('a"\t'), textOf('é"\r\n')) : textOf(`aé"\r\n${delimiter}`);
  const cell = fc.oneof(
    textOf("aé "),
    textOf('a"').map((text) => `5${text}`),
    inQuotes.map((text) => `"${text.replaceAll('"', '""')}"`),
  );
  const record = fc.tuple(fc.array(cell, { minLength: 2, maxLength: 4 }), fc.constantFrom("\n", "\r\n", "\r"));
  forAll(fc.array(record, { maxLength: 4 }), (records) => {
    const text = records.map(([cells, end]) => cells.join(delimiter) + end).join("");
    const options = { delimiter, record_delimiter: ["\r\n", "\n", "\r"], relax_quotes: true, relax_column_count: true };
    expect(cellsOf(text, delimiter)).toEqual(parse(text, options));
  });
});
