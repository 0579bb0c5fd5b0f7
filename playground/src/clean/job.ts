// What `urikit dedupe` does to a list or a table, and `urikit extract | urikit dedupe` to prose.
import { normalize, type Rule } from "urikit";
import { findLinks } from "urikit/links";
import { dedupe, type FormatName, ListError, type Note, type Row, readList } from "urikit/lists";
import { doubtOfLine, doubtOfUrl } from "./doubts.js";
import { guess } from "./guess.js";
import { paced } from "./pacing.js";

/** The library does not say whether it took a text for HTML or for XML, so that is `markup`. */
export type Reading = FormatName | "markup" | "prose";

export interface Job {
  source: string | File;
  /** Without one, it is told from the text. */
  reading: Reading | undefined;
  column: string | undefined;
  charset: string | undefined;
  defaultScheme: "https" | undefined;
  rules: readonly Rule[];
  /** Whole rows, or only their URLs. */
  urls: boolean;
  normalized: boolean;
}

/** A row of a list, or a link in prose. */
export type Item = Row | { url: string; line: number };

export interface Flagged {
  text: string;
  line: number;
  reason?: string;
}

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
  misses: Flagged[];
  /** Valid rows, and lines that gave a link, that may have been read the wrong way. */
  doubts: Flagged[];
  notes: Note[];
}

const isRow = (item: Item): item is Row => "text" in item;

function normalFormOf(url: string, { rules, defaultScheme }: Job): string {
  return normalize(url, { rules, defaultScheme });
}

async function* itemsOf(job: Job, outcome: Outcome, signal: AbortSignal): AsyncGenerator<Item> {
  const { source, reading, column, charset, defaultScheme } = job;
  const onNote = (note: Note): number => outcome.notes.push(note);
  // As in the command, a default scheme also keeps a row of bare domains from being taken for the header.
  const options =
    outcome.reading === "prose"
      ? { format: "lines" as const }
      : { format: reading as FormatName | undefined, column, defaultScheme, onNote };
  for await (const row of paced(readList(source, { ...options, charset }), signal)) {
    // The page holds text, so it could not pass such a row on as it came.
    if (row.text.includes("\uFFFD") && new TextEncoder().encode(row.text).length !== row.bytes.length)
      throw new ListError("unreadable", `line ${row.line} is not UTF-8; choose the file's charset`);
    if (outcome.reading !== "prose") {
      yield row;
      continue;
    }
    const { text, line } = row;
    const links = findLinks(text);
    const reason = doubtOfLine(text, links);
    if (links.length === 0) outcome.misses.push({ text, line });
    else if (reason !== undefined) outcome.doubts.push({ text, line, reason });
    for await (const { href } of paced(links, signal)) yield { url: href, line };
  }
}

/** It throws `ListError` for a text that cannot be read so, and the signal's reason once that is aborted. */
export async function run(job: Job, signal: AbortSignal): Promise<Outcome> {
  const { rules, defaultScheme, urls, normalized } = job;
  const reading = job.reading ?? (await guess(job));
  const outcome: Outcome = {
    reading,
    format: "lines",
    read: 0,
    lines: [],
    kept: 0,
    merges: [],
    misses: [],
    doubts: [],
    notes: [],
  };
  let invalid: Item | undefined;
  const kept = dedupe(itemsOf(job, outcome, signal), {
    rules,
    defaultScheme,
    url: reading === "prose" ? ({ url }) => url : undefined,
    onMerge: (item, merge) => outcome.merges.push({ item, ...merge }),
    onInvalid(item, { message }) {
      invalid = item;
      outcome.misses.push({ text: isRow(item) ? item.text : item.url, line: item.line, reason: message });
    },
  });
  for await (const item of kept) {
    const isValid = item !== invalid && item.url !== "";
    const url = normalized && isValid ? normalFormOf(item.url, job) : item.url;
    const reason = isValid ? doubtOfUrl(item.url) : undefined;
    if (reason !== undefined) outcome.doubts.push({ text: item.url, line: item.line, reason });
    if (isRow(item) && !urls) {
      if (outcome.kept === 0 && item.header !== undefined) outcome.lines.push(item.header);
      outcome.lines.push(item.textWith(url));
      outcome.format = item.format;
    } else if (url !== "") outcome.lines.push(url.replace(/[\r\n]+/g, " "));
    outcome.kept++;
  }
  return { ...outcome, read: outcome.kept + outcome.merges.length };
}
