// A file of any number of rows in each format that list commands read.
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { parquetWriteBuffer } from "hyparquet-writer";
import { workbook } from "../../test/node/workbook.js";
import { fileOfLines, inputFile, mapped } from "./input-files.js";
import { longList, longTable, longUrls } from "./long-list.js";

const PARQUET_GROUP_ROWS = 10_000;
const HAR_BODY_BYTES_A_ROW = 230;

const escaped = (url) => url.replaceAll("&", "&amp;").replaceAll('"', "&quot;");

/** Serialised, so that no URL has a space to break the syntax around it. */
function* urls(rows) {
  yield* mapped(longUrls(rows), (url) => new URL(url).href);
}

/** A format of text: `line(url, index, rows)` for each row, between a head and a tail. */
function text(name, line, { head = [], tail = [] } = {}) {
  function* lines(rows) {
    yield* head;
    yield* mapped(urls(rows), (url, index) => line(url, index, rows));
    yield* tail;
  }
  return (rows) => fileOfLines(`${rows}-${name}`, lines(rows));
}

const binary = (name, bytesOf) => (rows) => inputFile(`${rows}-${name}`, (path) => writeFileSync(path, bytesOf(rows)));

const compressed = (program, extension) =>
  binary(`list.txt.${extension}`, (rows) => execFileSync(program, ["-c", longList(rows)], { maxBuffer: Infinity }));

const element = (index, value) => (index === 0 ? "" : ",") + JSON.stringify(value);

function harEntry(url, index, rows) {
  const content = { text: index === 1 ? "x".repeat(rows * HAR_BODY_BYTES_A_ROW) : "" };
  return element(index, { request: { method: "GET", url }, response: { status: 200, content } });
}

function warcRecord(url) {
  const block = "HTTP/1.1 200 OK\r\n\r\nHello";
  const fields = ["WARC-Type: response", `WARC-Target-URI: ${url}`, `Content-Length: ${block.length}`];
  return `WARC/1.0\r\n${fields.join("\r\n")}\r\n\r\n${block}\r\n\r`;
}

function logLine(url) {
  const { pathname, search } = new URL(url);
  return `192.0.2.1 - - [10/Oct/2024:13:55:36 +0000] "GET ${pathname}${search} HTTP/1.1" 200 2326 "-" "Mozilla/5.0"`;
}

/** Its strings are inline. Shared ones are held in memory, as docs/clean-lists.md says. */
function xlsx(rows) {
  const sheetRow = (cell) => `<row><c t="inlineStr"><is><t>${escaped(cell)}</t></is></c></row>`;
  return workbook([{ name: "Pages", xml: ["url", ...urls(rows)].map(sheetRow).join("") }]);
}

function parquet(rows) {
  const columnData = [{ name: "url", type: "STRING", data: [...urls(rows)] }];
  return new Uint8Array(parquetWriteBuffer({ columnData, rowGroupSize: PARQUET_GROUP_ROWS }));
}

/** `file(rows)` gives a path. `rows` is the smaller size, where the format is slow; `program` must be installed. */
export const FORMATS = {
  lines: { file: longList },
  CSV: { file: (rows) => longTable(rows, "csv") },
  "TSV whose rows lack the last cell": {
    file: text("short.tsv", (url, id) => `${id}\t${url}`, { head: ["id\turl\tnote"] }),
  },
  "JSON Lines": { file: text("rows.jsonl", (url, id) => JSON.stringify({ id, url })) },
  JSON: { file: text("rows.json", (url, id) => element(id, { id, url }), { head: ["["], tail: ["]"] }) },
  "HAR with a big body, --urls": {
    file: text("session.har", harEntry, { head: ['{"log":{"version":"1.2","entries":['], tail: ["]}}"] }),
    rows: 10_000,
    // Without it the row is written whole, and so held whole.
    flags: ["--urls"],
  },
  sitemap: {
    file: text("sitemap.xml", (url) => `<url><loc>${escaped(url)}</loc></url>`, {
      head: ['<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">'],
      tail: ["</urlset>"],
    }),
  },
  HTML: {
    file: text("page.html", (url) => `<p><a href="${escaped(url)}">A page</a></p>`, { head: ["<!doctype html>"] }),
  },
  CDX: {
    file: text(
      "index.cdx",
      (url, id) => `com,example)/${id} 20240101000000 ${url} text/html 200 - - - 463 ${id} a.warc.gz`,
      {
        head: [" CDX N b a m s k r M S V g"],
      },
    ),
  },
  WARC: { file: text("crawl.warc", warcRecord) },
  "access log": { file: text("access.log", logLine), flags: ["--base", "https://example.com/"] },
  XLSX: { file: binary("book.xlsx", xlsx), rows: 50_000 },
  Parquet: { file: binary("rows.parquet", parquet) },
  gzip: { file: compressed("gzip", "gz"), program: "gzip" },
  zstd: { file: compressed("zstd", "zst"), program: "zstd" },
  xz: { file: compressed("xz", "xz"), program: "xz", rows: 50_000 },
  bzip2: { file: compressed("bzip2", "bz2"), program: "bzip2", rows: 50_000 },
};
