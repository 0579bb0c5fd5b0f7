// Every command, format, key, preset and interface beside DuckDB's SELECT DISTINCT on as many rows, worst first. Each is
// run once, so this finds what is slow and is no record. BENCH_ROWS sets the size of the large lists.
import { fileURLToPath } from "node:url";
import { crawledIris, crawledUrls, tagged } from "../support/crawled-list.js";
import { duckdbDistinct, hasDuckdb } from "../support/duckdb.js";
import { FORMATS } from "../support/format-files.js";
import { fileOfLines } from "../support/input-files.js";
import { messyUrls } from "../support/long-list.js";
import { isInstalled, node, timeProcesses, urikit } from "../support/processes.js";
import { row, skippedRow } from "../support/row.js";

const SIZES = { small: 1000, large: Number(process.env.BENCH_ROWS ?? 1_000_000) };
const PROGRAM = fileURLToPath(new URL("../support/program.js", import.meta.url));

/** Each is followed by its file. */
const COMMANDS = {
  dedupe: () => ["--preset", "crawl"],
  diff: (file) => [file],
  count: () => ["--by", "site"],
  filter: () => ["--public"],
  // The log has few different URLs, so a join with itself would give their square.
  join: (_, rows) => [FORMATS.lines.file(rows)],
  report: () => [],
  normalize: () => ["--preset", "crawl", "-f"],
  edit: () => ["--set", "query:a=1", "-f"],
  check: () => ["-f"],
  parse: () => ["--get", "host", "-f"],
  resolve: () => ["--base", "https://example.com/", "-f"],
  convert: () => ["--to", "iri", "-f"],
};
const KEYS = ["url", "surt", "host", "site", "path", "params", "pattern", "folder", "ext", "{host} {query:id}"];
const LISTS = { tagged: (rows) => tagged(crawledUrls(rows)), messy: messyUrls, IRIs: crawledIris };

function* formats(rows) {
  for (const [format, { file, flags = [], program }] of Object.entries(FORMATS)) {
    if (flags.includes("--urls") || (program && !isInstalled(program))) continue;
    for (const [name, argsFor] of Object.entries(COMMANDS)) {
      const args = argsFor(file(rows), rows);
      yield [`${name}, ${format}`, urikit(name, ...(args.includes("--base") ? [] : flags), ...args, file(rows))];
    }
  }
}

function* keys(rows) {
  for (const [name, make] of Object.entries(LISTS)) {
    const file = fileOfLines(`matrix-${name}-${rows}.txt`, make(rows));
    const choices = [
      ...KEYS.map((key) => ["--by", key]),
      ...["crawl", "clean", "loose"].map((each) => ["--preset", each]),
    ];
    for (const flags of choices) yield [`dedupe ${flags.join(" ")}, ${name}`, urikit("dedupe", ...flags, file)];
    for (const args of [
      ["extract"],
      ["encode", "-f"],
      ["decode", "-f"],
      ["dedupe", "--stats"],
      ["dedupe", "--prefer", "last"],
    ])
      yield [`${args.join(" ")}, ${name}`, urikit(...args, file)];
  }
}

function* outputs(rows) {
  for (const format of ["tsv", "jsonl", "parquet", "xlsx"])
    yield [`dedupe, CSV to ${format}`, urikit("dedupe", "--output-format", format, FORMATS.CSV.file(rows))];
}

function* programs(rows) {
  for (const entry of ["node", "lists"])
    for (const job of ["dedupe", "diff", "count", "filter", "join", "report"])
      for (const format of ["lines", "CSV"])
        yield [`urikit/${entry} ${job}, ${format}`, node(PROGRAM, entry, job, FORMATS[format].file(rows))];
}

const GROUPS = { formats, keys, outputs, programs };

export const PARTS = Object.keys(SIZES).flatMap((size) => Object.keys(GROUPS).map((group) => `${size}/${group}`));

export default function* (parts) {
  if (!hasDuckdb) return yield skippedRow({ work: "all", peer: "DuckDB", reason: "put duckdb on PATH, or set DUCKDB" });
  const measured = [];
  for (const part of parts) {
    const [size, group] = part.split("/");
    const rows = SIZES[size];
    const { theirs } = timeProcesses(3, { theirs: duckdbDistinct(FORMATS.lines.file(rows), "txt") });
    for (const [work, command] of GROUPS[group](rows)) {
      // Some rows of the lists are invalid.
      const { ours } = timeProcesses(1, { ours: { ...command, status: [0, 1] } });
      measured.push(
        row({ work: `${work}, ${rows} rows`, peer: "DuckDB's DISTINCT", unit: "ms", ours, theirs, asCost: true }),
      );
    }
  }
  yield* measured.sort((a, b) => b.ratio - a.ratio);
}
