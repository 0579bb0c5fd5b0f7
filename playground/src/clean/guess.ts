import { type Note, type ReadOptions, type Row, readList } from "urikit/lists";
import type { Job, Reading } from "./job.js";
import { isProse } from "./prose.js";

/** The guess looks at so many rows, and so much of each. */
const SAMPLE = { rows: 200, length: 2000 };

async function sampleOf(source: Job["source"], options: ReadOptions): Promise<[Row["format"], string[]]> {
  const rows: Row[] = [];
  for await (const row of readList(source, options)) if (rows.push(row) === SAMPLE.rows) break;
  return [rows[0]?.format ?? "lines", rows.map(({ text }) => text.slice(0, SAMPLE.length).trim())];
}

/** The library tells lists from tables. It knows no prose, which it takes for lines, cells or a page. */
export async function guess({ source, column, charset, defaultScheme }: Job): Promise<Reading> {
  let isColumnGuessed = false;
  const onNote = ({ code }: Note): void => {
    isColumnGuessed ||= code === "column-chosen";
  };
  const options = { column, charset, defaultScheme, onNote };
  const [format, rows] = await sampleOf(source, options);
  if (format !== "lines" && format !== "csv") return format;
  const [, lines] = await sampleOf(source, { charset, format: "lines" });
  const isMarkdown = lines.some((line) => line.includes("](http"));
  // The links of a page come as lines, but not as the lines that were written.
  if (format === "lines" && lines[0]?.startsWith("<") && rows[0] !== lines[0])
    return isMarkdown || rows.length === 0 ? "prose" : "markup";
  if (format === "csv" && isMarkdown && rows[0]?.startsWith("|")) return "prose";
  // In a sentence a space follows each comma.
  const mayBeProse = format === "lines" || (isColumnGuessed && !/[,;|]\S/.test(rows.join("\n")));
  return mayBeProse && isProse(rows) ? "prose" : format;
}
