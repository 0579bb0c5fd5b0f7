// What `urikit dedupe` does to a list or a table, and `urikit extract | urikit dedupe` to prose.
import { normalize, type Rule } from "urikit";
import { findLinks } from "urikit/links";
import { dedupe, type FormatName, ListError, type Note, type Row, readList } from "urikit/lists";
import { paced } from "./pacing.js";
import { isProse } from "./prose.js";

export type Reading = FormatName | "prose";

export interface Job {
  source: string | File;
  /** Without one, it is told from the text. */
  reading: Reading | undefined;
  column: string | undefined;
  charset: string | undefined;
  rules: readonly Rule[];
  /** Whole rows, or only their URLs. */
  urls: boolean;
  normalized: boolean;
}

/** A row of a list, or a link in prose. */
export type Item = Row | { url: string; line: number };

export interface Outcome {
  reading: Reading;
  /** The format of `lines`. */
  format: Row["format"];
  read: number;
  /** The result, with its header. */
  lines: string[];
  kept: number;
  merges: { item: Item; into: Item; rules: string[] }[];
  /** Rows that are invalid and kept, or lines of prose that gave no link. */
  misses: { text: string; line: number; reason?: string }[];
  /** Rows that are valid and have white space in the URL, as sentences and tables do that are read as a list. */
  spaced: Row[];
  notes: Note[];
}

/** The guess looks at so many rows, and so much of each. */
const SAMPLE = { rows: 200, length: 2000 };

const isRow = (item: Item): item is Row => "text" in item;

/** The library tells lists from tables. It knows no prose, which it takes for lines, or for cells between commas. */
async function guess({ source, column, charset }: Job): Promise<Reading> {
  const rows: Row[] = [];
  let isColumnGuessed = false;
  const onNote = ({ code }: Note): void => {
    isColumnGuessed ||= code === "column-chosen";
  };
  for await (const row of readList(source, { column, charset, onNote })) if (rows.push(row) === SAMPLE.rows) break;
  const format = rows[0]?.format ?? "lines";
  const lines = rows.map(({ text }) => text.slice(0, SAMPLE.length));
  // In a sentence a space follows each comma.
  const mayBeProse = format === "csv" ? isColumnGuessed && !/[,;|]\S/.test(lines.join("\n")) : format === "lines";
  return mayBeProse && isProse(lines) ? "prose" : format;
}

async function* itemsOf(job: Job, outcome: Outcome, signal: AbortSignal): AsyncGenerator<Item> {
  const { source, reading, column, charset } = job;
  const options =
    outcome.reading === "prose"
      ? { format: "lines" as const }
      : { format: reading as FormatName | undefined, column, onNote: (note: Note) => outcome.notes.push(note) };
  for await (const row of paced(readList(source, { ...options, charset }), signal)) {
    // The page holds text, so it could not pass such a row on as it came.
    if (row.problem?.code === "invalid-utf-8")
      throw new ListError("unreadable", `line ${row.line} is not UTF-8; choose the file's charset`);
    if (outcome.reading !== "prose") {
      yield row;
      continue;
    }
    const { text, line } = row;
    const links = findLinks(text);
    if (links.length === 0) outcome.misses.push({ text, line });
    for await (const { href } of paced(links, signal)) yield { url: href, line };
  }
}

/** It throws `ListError` for a text that cannot be read so, and the signal's reason once that is aborted. */
export async function run(job: Job, signal: AbortSignal): Promise<Outcome> {
  const { rules, urls, normalized } = job;
  const reading = job.reading ?? (await guess(job));
  const outcome: Outcome = {
    reading,
    format: "lines",
    read: 0,
    lines: [],
    kept: 0,
    merges: [],
    misses: [],
    spaced: [],
    notes: [],
  };
  let invalid: Item | undefined;
  const kept = dedupe(itemsOf(job, outcome, signal), {
    rules,
    url: reading === "prose" ? ({ url }) => url : undefined,
    onMerge: (item, merge) => outcome.merges.push({ item, ...merge }),
    onInvalid(item, { message }) {
      invalid = item;
      outcome.misses.push({ text: isRow(item) ? item.text : item.url, line: item.line, reason: message });
    },
  });
  for await (const item of kept) {
    const isValid = item !== invalid && item.url !== "";
    const url = normalized && isValid ? normalize(item.url, { rules }) : item.url;
    if (isRow(item) && isValid && /\s/.test(item.url)) outcome.spaced.push(item);
    if (isRow(item) && !urls) {
      if (outcome.kept === 0 && item.header !== undefined) outcome.lines.push(item.header);
      outcome.lines.push(item.textWith(url));
      outcome.format = item.format;
    } else if (url !== "") outcome.lines.push(url.replace(/[\r\n]+/g, " "));
    outcome.kept++;
  }
  return { ...outcome, read: outcome.kept + outcome.merges.length };
}
