// `urikit dedupe` beside DuckDB, on each kind of list in two orders.
import { execFileSync } from "node:child_process";
import { readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { normalize } from "urikit";
import { crawl } from "urikit/crawl";
import { readLines } from "../support/corpus.js";
import { crawledIris, crawledUrls, tagged } from "../support/crawled-list.js";
import { duckdbDistinct, hasDuckdb } from "../support/duckdb.js";
import { fileOfLines, inputFile, mapped } from "../support/input-files.js";
import { jsonRows, longUrls, messyUrls, tableRows } from "../support/long-list.js";
import { compareProcesses, linesWritten, peakMegabytes, urikit } from "../support/processes.js";
import { row, skippedRow } from "../support/row.js";

const ROUNDS = 5;

/** The makers of each kind of list, by the order that they give. */
const URLS = {
  web: { scattered: longUrls, crawled: crawledUrls },
  tagged: { scattered: (count) => tagged(longUrls(count)), crawled: (count) => tagged(crawledUrls(count)) },
  dbpedia: { scattered: (count) => longUrls(count, { urls: readLines("iri-dbpedia.txt.gz") }), crawled: crawledIris },
  messy: { scattered: messyUrls },
};

const LINES = { txt: (urls) => urls, csv: (urls) => tableRows(urls, ","), jsonl: jsonRows };

const WORK = {
  "10m": { title: "10 million web URLs", urls: "web", count: 10e6, atLeast: 1.6 },
  "10m-preset": { title: "10 million web URLs", urls: "web", count: 10e6, isCrawl: true, atLeast: 1.4 },
  tagged: { title: "3 million URLs, three in ten tagged", urls: "tagged", count: 3e6, isCrawl: true, atLeast: 1 },
  dbpedia: { title: "3 million DBpedia IRIs", urls: "dbpedia", count: 3e6, isCrawl: true, atLeast: 1.4 },
  csv: { title: "3 million CSV rows", urls: "web", count: 3e6, format: "csv", isCrawl: true, atLeast: 1.2 },
  jsonl: { title: "3 million JSON Lines", urls: "web", count: 3e6, format: "jsonl", isCrawl: true, atLeast: 1.2 },
  "1m": { title: "1 million web URLs", urls: "web", count: 1e6, atLeast: 0.9 },
  messy: { title: "1 million messy URLs", urls: "messy", count: 1e6 },
};

export const PARTS = Object.entries(WORK).flatMap(([name, { urls }]) =>
  Object.keys(URLS[urls]).map((order) => `${name}/${order}`),
);

/** How many of the texts differ. `sort` counts them, so the answer owes nothing to either side of the comparison. */
function distinctCount(name, texts) {
  const path = inputFile(`${name}.count`, (count) => {
    const list = fileOfLines(`${name}.unsorted`, texts);
    writeFileSync(count, execFileSync("sh", ["-c", 'LC_ALL=C sort -u "$0" | wc -l', list]));
    rmSync(list);
  });
  return Number(readFileSync(path, "utf8"));
}

/** A side that does only part of the job must not pass for a fast one. This run also fills the page cache. */
function requireLines(command, expected) {
  const lines = linesWritten(command);
  if (lines !== expected)
    throw new Error(`${command.file} ${command.args.join(" ")} wrote ${lines} lines, not ${expected}`);
}

function* measure({ title, urls, count, format = "txt", isCrawl = false, atLeast }, order) {
  const name = `${urls}-${order}-${count}`;
  const make = () => URLS[urls][order](count);
  const file = fileOfLines(`${name}.${format}`, LINES[format](make()));
  const headerLines = format === "csv" ? 1 : 0;
  const flags = isCrawl ? ["--preset", "crawl"] : [];
  const work = `${["urikit dedupe", ...flags].join(" ")}, ${title}, ${order}`;

  const ours = urikit("dedupe", ...flags, file);
  const options = isCrawl ? { rules: crawl } : {};
  const keys = mapped(make(), (url) => normalize(url, options));
  requireLines(ours, headerLines + distinctCount(`${name}-${isCrawl ? "crawl" : "normal"}`, keys));
  if (hasDuckdb) {
    const theirs = duckdbDistinct(file, format);
    requireLines(theirs, headerLines + distinctCount(`${name}-written`, make()));
    yield compareProcesses({ work, peer: "DuckDB", ours, theirs, rounds: ROUNDS, atLeast });
  } else yield skippedRow({ work, peer: "DuckDB", reason: "put duckdb on PATH, or set DUCKDB" });

  const peak = { work: `${work}, peak RSS`, unit: "MB", ours: peakMegabytes(ours) };
  yield row({ ...peak, peer: "the file's size", theirs: statSync(file).size / 1e6, asCost: true });
}

export default function* (parts) {
  for (const part of parts) {
    const [name, order] = part.split("/");
    yield* measure(WORK[name], order);
  }
}
