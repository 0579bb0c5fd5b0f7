import { appendFileSync, statSync } from "node:fs";
import normalizeUrl from "normalize-url";
import { normalize } from "urikit";
import { crawl } from "urikit/crawl";
import { compareCalls, consume } from "../support/calls.js";
import { sample, webLists } from "../support/corpus.js";
import { longList, temporaryList } from "../support/long-list.js";
import { milliseconds, peakMegabytes, urikit } from "../support/processes.js";
import { row } from "../support/row.js";

/** More than the 2^24 members that a Set can hold. */
const KEYS = 17_000_000;
const PIECE = 100_000;
const TABLE_ROWS = 300_000;

function distinctUrls(count) {
  const file = temporaryList([]);
  for (let start = 0; start < count; start += PIECE) {
    const lines = Array.from({ length: PIECE }, (_, index) => `https://example.com/${start + index}\n`);
    appendFileSync(file, lines.join(""));
  }
  return file;
}

/** One run gives both figures. */
function measureDedupe(file) {
  const start = performance.now();
  const megabytes = peakMegabytes(urikit("dedupe", file));
  return { ms: performance.now() - start, megabytes };
}

function* pastTheSetLimit() {
  const file = distinctUrls(KEYS);
  const keyBytes = statSync(file).size - KEYS;
  const [all, tenth] = [measureDedupe(file), measureDedupe(distinctUrls(KEYS / 10))];
  const work = "urikit dedupe, 17 million distinct URLs";
  yield row({ work, peer: "a minute", unit: "ms", ours: all.ms, theirs: 60_000, atMost: 1 });
  yield row({
    work: `${work}, peak RSS`,
    peer: "keys + 32 B each + 150 MB",
    unit: "MB",
    ours: all.megabytes,
    theirs: (keyBytes + 32 * KEYS) / 1e6 + 150,
    atMost: 1,
  });
  // Ten is linear. The rest is room for a table that has outgrown the processor's caches.
  yield row({ work, peer: "a tenth of them", unit: "ms", ours: all.ms, theirs: tenth.ms, atMost: 15 });
}

function* tables() {
  const urls = longList(TABLE_ROWS);
  const perRow = (format, lines) => {
    const flags = ["--preset", "crawl", "--invalid", "keep", "--format", format];
    return (milliseconds(urikit("dedupe", ...flags, temporaryList(lines))) * 1e6) / TABLE_ROWS;
  };
  const theirs = perRow("lines", urls);
  for (const [format, delimiter] of Object.entries({ csv: ",", tsv: "\t" })) {
    const records = urls.map((url, id) => [id, `"${url.replaceAll('"', '""')}"`, "A title"]);
    const lines = [["id", "url", "title"], ...records].map((cells) => cells.join(delimiter));
    const ours = perRow(format, lines);
    const work = `urikit dedupe --preset crawl, ${format}, ${Math.round(1e6 / ours)} thousand rows a second`;
    yield row({ work, peer: "a bare list", unit: "ns", ours, theirs, asCost: true });
  }
}

export default async function* () {
  const options = { rules: crawl };
  yield compareCalls({
    work: "normalize with crawl, sample of web lists",
    peer: "normalize-url",
    inputs: sample(webLists(), 16_000),
    ours: (input) => consume(normalize(input, options)),
    theirs: (input) => consume(normalizeUrl(input)),
    atLeast: 15,
  });
  yield* tables();
  yield* pastTheSetLimit();
}
