// What `urikit dedupe` does to a list or a table, and `urikit extract | urikit dedupe` to prose.
import { normalize, type Rule } from "urikit";
import { findLinks } from "urikit/links";
import {
  dedupe,
  type FormatName,
  ListError,
  type ListHead,
  type Note,
  type Overview,
  type Row,
  readList,
  report,
} from "urikit/lists";
import { doubtOfLine, doubtOfUrl } from "./doubts.js";
import { nameOf, type Plan, planFor } from "./guess.js";
import { paced } from "./pacing.js";
import { reasonFor } from "./remedies.js";

export type Reading = FormatName | "prose";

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

export interface Merge {
  item: Item;
  into: Item;
  rules: string[];
}

export interface Outcome extends Plan {
  /** Undefined if the result has only URLs. */
  head: ListHead | undefined;
  /** The result, without its header. A row that is not UTF-8 also has its bytes, since its text has lost some. */
  kept: { text: string; bytes?: Uint8Array }[];
  /** The first line of the result that is not UTF-8, which only a file can hold. */
  foreignLine: number | undefined;
  merges: Merge[];
  /** Rows that are invalid and kept. */
  invalid: Flagged[];
  /** Lines of prose that gave no link, or rows that have no URL where only URLs are kept. */
  leftOut: Flagged[];
  /** Valid rows, and lines that gave a link, that may have been read the wrong way. */
  doubts: Flagged[];
  notes: Note[];
}

const isRow = (item: Item): item is Row => "text" in item;

function isUtf8(bytes: Uint8Array): boolean {
  try {
    new TextDecoder("utf-8", { fatal: true }).decode(bytes);
    return true;
  } catch {
    return false;
  }
}

const isForeign = (row: Row): boolean => row.text.includes("\uFFFD") && !isUtf8(row.bytes);

async function* rowsOf(job: Job, outcome: Outcome, signal: AbortSignal): AsyncGenerator<Row> {
  const { source, charset, defaultScheme, urls, normalized } = job;
  const { reading, format, column } = outcome;
  const onNote = (note: Note): number => outcome.notes.push(note);
  function onHead(head: ListHead): void {
    if (urls) return;
    outcome.head = head;
    if (!isUtf8(head.start)) outcome.foreignLine = 1;
  }
  // As in the command, a default scheme also keeps a row of bare domains from being taken for the header.
  const options =
    reading === "prose" ? { format: "lines" as const } : { format, column, defaultScheme, onNote, onHead };
  for await (const row of paced(readList(source, { ...options, charset, name: nameOf(source) }), signal)) {
    // A whole row can pass through as bytes, but the page can edit only text.
    const needsText = urls ? row.url.includes("\uFFFD") : normalized || reading === "prose";
    if (needsText && isForeign(row))
      throw new ListError("unreadable", `line ${row.line} is not UTF-8; choose the file's charset`);
    yield row;
  }
}

async function* linksOf(rows: AsyncIterable<Row>, outcome: Outcome, signal: AbortSignal): AsyncGenerator<Item> {
  for await (const { text, line } of rows) {
    const links = findLinks(text);
    const reason = doubtOfLine(text, links);
    if (links.length === 0) outcome.leftOut.push({ text, line });
    else if (reason !== undefined) outcome.doubts.push({ text, line, reason });
    for await (const { href } of paced(links, signal)) yield { url: href, line };
  }
}

/** Adds an item that has not been merged to the result. `problem` says why it is invalid, if it is. */
function keep(item: Item, problem: string | undefined, job: Job, outcome: Outcome): void {
  const { rules, defaultScheme, urls, normalized } = job;
  const { line } = item;
  const text = isRow(item) ? item.text : item.url;
  if (urls && item.url === "") {
    outcome.leftOut.push({ text, line, ...(problem && { reason: problem }) });
    return;
  }
  if (problem !== undefined) outcome.invalid.push({ text, line, reason: reasonFor(item.url, problem, job) });
  const isValid = problem === undefined && item.url !== "";
  const url = normalized && isValid ? normalize(item.url, { rules, defaultScheme }) : item.url;
  const reason = isValid ? doubtOfUrl(item.url) : undefined;
  if (reason !== undefined) outcome.doubts.push({ text: item.url, line, reason });
  if (urls || !isRow(item)) outcome.kept.push({ text: url.replace(/[\r\n]+/g, " ") });
  else if (!isForeign(item)) outcome.kept.push({ text: item.textWith(url) });
  else {
    outcome.kept.push({ text, bytes: item.bytes });
    outcome.foreignLine ??= line;
  }
}

function emptyOutcome({ reading, format, column }: Plan): Outcome {
  const lists = { kept: [], merges: [], invalid: [], leftOut: [], doubts: [], notes: [] };
  return { reading, format, column, head: undefined, foreignLine: undefined, ...lists };
}

function itemsOf(job: Job, outcome: Outcome, signal: AbortSignal): AsyncGenerator<Item> {
  const rows = rowsOf(job, outcome, signal);
  return outcome.reading === "prose" ? linksOf(rows, outcome, signal) : rows;
}

/** A row knows its own URL. */
const urlOptionFor = ({ reading }: Plan) => (reading === "prose" ? ({ url }: Item) => url : undefined);

/** It throws `ListError` for a text that cannot be read so, and the signal's reason once that is aborted. */
export async function run(job: Job, signal: AbortSignal): Promise<Outcome> {
  const { rules, defaultScheme } = job;
  const outcome = emptyOutcome(await planFor(job));
  const problems = new WeakMap<Item, string>();
  const kept = dedupe<Item>(itemsOf(job, outcome, signal), {
    rules,
    defaultScheme,
    url: urlOptionFor(outcome),
    onMerge: (item, merge) => outcome.merges.push({ item, ...merge }),
    onInvalid: (item, { message }) => problems.set(item, message),
  });
  for await (const item of kept) keep(item, problems.get(item), job, outcome);
  return outcome;
}

/** The overview names its file in its title and its commands, and a pasted text has none. */
export const fileNameIn = ({ source }: Job): string => (typeof source === "string" ? "pasted-list" : source.name);

/** What `urikit report` finds in a text that `run` has read by this plan. It gets prose's links on standard input. */
export function overviewOf(job: Job, plan: Plan, signal: AbortSignal): Promise<Overview> {
  const { charset, defaultScheme } = job;
  const { reading, format, column } = plan;
  const options =
    reading === "prose" ? { name: "-" } : { name: fileNameIn(job), format, column, charset, defaultScheme };
  return report<Item>(itemsOf(job, emptyOutcome(plan), signal), { ...options, url: urlOptionFor(plan) });
}
