// How a text is read. The library tells lists from tables and markup, but it knows no prose.
import { findLinks } from "urikit/links";
import { type FormatName, ListError, type ListHead, type Note, type Row, readList } from "urikit/lists";
import type { Job, Reading } from "./job.js";
import { hasProseCells, hasUrlCell, isProse } from "./prose.js";

/** The guess looks at so many rows, and so much of each. */
const SAMPLE = { rows: 200, length: 2000 };

const WITHOUT_COLUMNS: readonly Reading[] = ["lines", "html", "xml", "prose"];

/** A reading, with what the library must be told for it. */
export interface Plan {
  reading: Reading;
  format?: FormatName | undefined;
  column?: string | undefined;
}

interface Sample {
  /** Undefined if the library refuses the text. */
  reading: FormatName | undefined;
  rows: Row[];
  /** A column has the name that was asked for, or one such as "URL". */
  isColumnNamed: boolean;
}

/** With a name, the library takes no text for the path of a file. */
export const nameOf = (source: Job["source"]): string => (typeof source === "string" ? "<input>" : source.name);

export async function sampleOf(
  { source, charset, defaultScheme }: Job,
  { format, column }: Omit<Plan, "reading"> = {},
): Promise<Sample> {
  const sample: Sample = { reading: undefined, rows: [], isColumnNamed: false };
  let isColumnChosen = false;
  const options = {
    format,
    column,
    charset,
    defaultScheme,
    name: nameOf(source),
    onNote({ code }: Note) {
      if (code === "column-chosen") isColumnChosen = true;
    },
    onHead(head: ListHead) {
      sample.reading = head.convertedFrom === "html" || head.convertedFrom === "xml" ? head.convertedFrom : head.format;
      sample.isColumnNamed = head.header !== undefined && !isColumnChosen && !/^\d+$/.test(column ?? "");
    },
  };
  try {
    for await (const row of readList(source, options)) if (sample.rows.push(row) === SAMPLE.rows) break;
  } catch (error) {
    if (!(error instanceof ListError)) throw error;
    // The job meets the error again, and shows it.
    if (sample.rows.length === 0) return { ...sample, reading: undefined };
  }
  return sample;
}

const textsOf = ({ rows }: Sample): string[] => rows.map(({ text }) => text.slice(0, SAMPLE.length).trim());

const isTable = ({ reading }: Sample): boolean => reading === "csv" || reading === "tsv";

/** Whether a text that starts with a tag has too many links outside its tags to be read as HTML. */
function hasLinksOutsideTags(lines: readonly string[], { rows }: Sample): boolean {
  if (/^<(?:[!?]|html|head|body)/i.test(lines[0] ?? "")) return false;
  const taken = new Set(rows.map(({ url }) => url));
  const hasMissed = (line: string): boolean =>
    findLinks(line).some(({ text }) => !taken.has(text.replaceAll("&amp;", "&")));
  if (rows.length === 0) return lines.some(hasMissed);
  const { tagged = [], plain = [] } = Object.groupBy(lines, (line) => (/<|>$|="/.test(line) ? "tagged" : "plain"));
  return 2 * plain.filter(hasMissed).length >= tagged.length;
}

/** The format of a table without a header that the library takes for a list, as it does if one line has no tab. */
function tableFormatOf(lines: readonly string[]): "tsv" | "csv" | undefined {
  const halfHave = (test: (line: string) => boolean): boolean =>
    2 * lines.filter((line) => test(line) && hasUrlCell(line)).length >= lines.length;
  if (lines.length === 0 || hasProseCells(lines)) return undefined;
  if (halfHave((line) => line.includes("\t"))) return "tsv";
  // After the start of a URL, a comma may be part of it.
  return halfHave((line) => /^[^/]*[,;]"?https?:\/\//i.test(line)) ? "csv" : undefined;
}

/** What a text looks like, whatever the settings say. */
async function guess(job: Job): Promise<Plan> {
  const sample = await sampleOf(job);
  const { reading = "lines" } = sample;
  if (!["lines", "csv", "tsv", "html"].includes(reading)) return { reading };
  const lines = textsOf(await sampleOf(job, { format: "lines" }));
  const rows = textsOf(sample);
  const isMarkdown = lines.some((line) => line.includes("](http"));
  const planIf = (isProseText: boolean): Plan => ({ reading: isProseText ? "prose" : reading });
  const isRefused = sample.reading === undefined;
  if (reading === "html" || (isRefused && lines[0]?.startsWith("<")))
    return planIf(isMarkdown || hasLinksOutsideTags(lines, sample));
  // JSON that is refused is damaged, or needs a column.
  if (isRefused) return planIf(!/^(?:\{|\[\s*(?:["{[]|$))/.test(lines[0] ?? "") && hasProseCells(lines));
  if (isTable(sample)) {
    if (isMarkdown && rows[0]?.startsWith("|")) return planIf(true);
    if (sample.isColumnNamed) return { reading };
    const hasOnlyPauses = reading === "csv" && !/[,;|]\S/.test(rows.join("\n"));
    return planIf(hasProseCells(lines) || (hasOnlyPauses && isProse(rows)));
  }
  const format = tableFormatOf(lines);
  return format ? { reading: format, format } : planIf(isProse(rows));
}

/** How a job's text is read. A column that was typed for another text is left out if this one has no columns. */
export async function planFor(job: Job): Promise<Plan> {
  const { reading, column } = job;
  const plan = reading ? { reading, format: reading === "prose" ? undefined : reading } : await guess(job);
  if (!WITHOUT_COLUMNS.includes(plan.reading)) return { ...plan, column };
  if (reading !== undefined || column === undefined) return plan;
  // The column may be what shows a table to be one.
  const sample = await sampleOf(job, { column });
  const cut = sample.rows.filter(({ url, text }) => url !== text && hasUrlCell(url) && hasUrlCell(text));
  if (isTable(sample) && (sample.isColumnNamed || (plan.reading === "lines" && 2 * cut.length > sample.rows.length)))
    return { reading: sample.reading as FormatName, column };
  return (await sampleOf(job)).reading === undefined && plan.reading === "lines" ? { ...plan, column } : plan;
}
