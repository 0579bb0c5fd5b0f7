// Jobs, keys and presets beside DuckDB, on two million rows of a crawl, of which three in ten are tagged.
import { fileURLToPath } from "node:url";
import { crawledUrls, tagged } from "../support/crawled-list.js";
import { duckdbDistinct, duckdbLines, duckdbQuery, hasDuckdb } from "../support/duckdb.js";
import { fileOfLines, inputFile, mapped } from "../support/input-files.js";
import { tableRows } from "../support/long-list.js";
import { compareProcesses, run, urikit } from "../support/processes.js";
import { skippedRow } from "../support/row.js";

const ROWS = 2_000_000;
const ROUNDS = 3;
const CLEARURLS = fileURLToPath(new URL("../../../shared/rules/clearurls.json", import.meta.url));

const urls = () => tagged(crawledUrls(ROWS));
const list = () => fileOfLines("crawl-jobs.txt", urls());
const table = () => fileOfLines("crawl-jobs.csv", tableRows(urls(), ","));
/** DuckDB writes it, so it is not a file that suits us. */
const parquet = () => inputFile("crawl-jobs.parquet", (path) => run(duckdbQuery(`FROM '${table()}'`, "parquet", path)));

/** One row for each of about half of the crawl's pages, as an export of clicks has. */
function* clickRows() {
  yield "page,clicks,position";
  const pages = [...new Set(crawledUrls(ROWS))].filter((url, index) => index % 2 === 0 && !/[",]/.test(url));
  yield* mapped(pages, (url, index) => `${url},${index % 500},${(index % 97) / 10}`);
}

const counts = (key) =>
  duckdbQuery(
    `SELECT count(*) AS n, ${key} AS key FROM ${duckdbLines(list())} GROUP BY key ORDER BY n DESC, key`,
    "txt",
  );

/** DuckDB does the same job, on the URLs as they are written. */
const SAME_JOB = {
  count: () => ({ work: "count", ours: urikit("count", list()), theirs: counts("url"), atLeast: 1 }),
  "count-host": () => ({
    work: "count --by host",
    ours: urikit("count", "--by", "host", list()),
    theirs: counts("split_part(url, '/', 3)"),
    atLeast: 1.5,
  }),
  join() {
    const clicks = fileOfLines("crawl-jobs-clicks.csv", clickRows());
    const query = `SELECT a.*, clicks, position FROM '${table()}' a LEFT JOIN '${clicks}' b ON a.url = b.page`;
    return {
      work: "join of two CSV files",
      ours: urikit("join", table(), clicks),
      theirs: duckdbQuery(query, "csv"),
      atLeast: 0.8,
    };
  },
  "parquet-urls": () => ({
    work: "dedupe --urls on Parquet",
    ours: urikit("dedupe", "--urls", parquet()),
    theirs: duckdbQuery(`SELECT DISTINCT url FROM '${parquet()}'`, "txt"),
    atLeast: 0.4,
  }),
  parquet: () => ({
    work: "dedupe, Parquet to Parquet",
    ours: urikit("dedupe", parquet(), "--output-format", "parquet"),
    theirs: duckdbQuery(`SELECT DISTINCT ON (url) * FROM '${parquet()}'`, "parquet"),
    atLeast: 0.25,
  }),
};

/** DuckDB has no such job, so these stand beside its `SELECT DISTINCT` on the list. */
const OUR_JOBS = {
  clean: { args: ["dedupe", "--preset", "clean"], atMost: 2 },
  loose: { args: ["dedupe", "--preset", "loose"], atMost: 2 },
  pattern: { args: ["dedupe", "--by", "pattern"], atMost: 2 },
  surt: { args: ["dedupe", "--by", "surt"], atMost: 4 },
  clearurls: { args: ["dedupe", "--rules", CLEARURLS], work: "dedupe with ClearURLs' rules", atMost: 10 },
  edit: { args: ["edit", "--set", "query:a=1", "-f"], atMost: 5 },
  check: { args: ["check", "-f"], atMost: 5 },
  parse: { args: ["parse", "--get", "host", "-f"], atMost: 5 },
  extract: { args: ["extract"], atMost: 10 },
};

export const PARTS = [...Object.keys(SAME_JOB), ...Object.keys(OUR_JOBS)];

function comparisonOf(part) {
  if (part in SAME_JOB) return { ...SAME_JOB[part](), peer: "DuckDB" };
  const { args, work = args.join(" "), atMost } = OUR_JOBS[part];
  return {
    work,
    atMost,
    ours: urikit(...args, list()),
    theirs: duckdbDistinct(list(), "txt"),
    peer: "DuckDB's DISTINCT",
  };
}

export default function* (parts) {
  for (const part of parts) {
    if (hasDuckdb) yield compareProcesses({ ...comparisonOf(part), rounds: ROUNDS });
    else yield skippedRow({ work: part, peer: "DuckDB", reason: "put duckdb on PATH, or set DUCKDB" });
  }
}
