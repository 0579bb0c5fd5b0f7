// `urikit extract` on shapes that a careless reader takes quadratic time or many times the memory for.
import { writeFileSync } from "node:fs";
import { AT_MOST, repeated } from "../support/growth.js";
import { inputFile } from "../support/input-files.js";
import { timeAndPeak, urikit } from "../support/processes.js";
import { row } from "../support/row.js";

const BYTES = 12e6;
/** Peak memory may grow by this many bytes for each further byte of input. */
const MAX_BYTES_PER_BYTE = 30;

const IMAGE = "data:image/png;base64,";
const BASE64 = "iVBORw0KGgo+/AAA";

// `status` is 2 for what is cut off, or past a limit.
// biome-ignore format: a table
const SHAPES = [
  ["html", "an inline image", { before: `<img src="${IMAGE}`, unit: BASE64, after: '">' }],
  ["html", "an inline image in CSS", { before: `<style>a{b:url(${IMAGE}`, unit: BASE64, after: ")}</style>" }],
  ["html", "entities in a link", { before: '<a href="?', unit: "&amp;", after: '">' }],
  ["html", "one tag's attributes", { before: "<a", unit: " b=c", after: ">" }],
  ["html", "<a:b ", { unit: "<a:b " }, 2],
  ["html", "nested elements", { unit: "<div><b>" }],
  ["html", "end tags under deep SVG", { before: `<svg>${"<g>".repeat(999)}`, unit: "</x>" }],
  ["html", "unclosed anchors", { unit: "<a href=b>some words " }],
  ["html", "one anchor's text", { before: "<a href=b>", unit: "<i> </i>" }],
  ["html", "links in one attribute", { before: '<a ping="', unit: "b ", after: '">' }, 2],
  ["html", "a comment", { before: "<!--", unit: "- <a ", after: "-->" }],
  ["html", "an escaped script", { before: "<script>", unit: "<!--<script>", after: "--></script>" }],
  ["html", "open CSS functions", { before: "<style>", unit: "image-set(", after: "</style>" }],
  ["svg", "an inline image", { before: `<svg><image href="${IMAGE}`, unit: `${BASE64}&#10;`, after: '"/></svg>' }],
  ["xml", "<a:b ", { unit: "<a:b " }, 2],
  ["xml", "nested elements", { unit: "<a>" }, 2],
  ["xml", "a comment", { before: "<a><!--", unit: "- <a ", after: "--></a>" }],
  ["xml", "text in pieces", { before: "<a>", unit: "b<![CDATA[c]]>", after: "</a>" }],
  ["xml", "a sitemap", { before: "<urlset>", unit: "<url><loc>https://example.com/?a&amp;b</loc></url>", after: "</urlset>" }],
  ["json", "an inline image", { before: `["${IMAGE}`, unit: "iVBORw0KGgo+\\/AA", after: '"]' }],
  ["json", "links in one string", { before: '["', unit: "https://example.com/a\\n", after: '"]' }],
  ["json", "nested arrays", { unit: "[" }, 2],
  ["jsonl", "records", { unit: '{"url":"https:\\/\\/example.com\\/a","status":200}\n' }],
  ["csv", "one quoted cell", { before: 'url,text\nhttps://example.com/,"', unit: 'a ""b""\n', after: '"' }],
  ["csv", "links in one cell", { before: 'url,text\nhttps://example.com/,"', unit: "https://example.com/a ", after: '"' }],
  ["csv", "one row's cells", { before: "url,text\n", unit: "a," }],
];

export default function* () {
  for (const [index, [format, name, shape, status = 0]] of SHAPES.entries()) {
    const measure = (bytes) => {
      const path = inputFile(`document-${index}-${bytes}.${format}`, (to) => writeFileSync(to, repeated(shape, bytes)));
      return timeAndPeak({ ...urikit("extract", path, "--base", "https://example.com/"), status });
    };
    const [long, short] = [measure(BYTES), measure(BYTES / 10)];
    const [work, peer] = [`urikit extract, 12 MB of ${format}: ${name}`, "the same at 1.2 MB"];
    yield row({ work, peer, unit: "ms", ours: long.ms, theirs: short.ms, atMost: AT_MOST });
    const atMost = 1 + (MAX_BYTES_PER_BYTE * 0.9 * BYTES) / 1e6 / short.megabytes;
    yield row({ work: `${work}, peak RSS`, peer, unit: "MB", ours: long.megabytes, theirs: short.megabytes, atMost });
  }
}
