// What tables, --stats, report, diff, count and filter cost, each beside a plainer run of urikit on the same million URLs.
import { fileOfLines } from "../support/input-files.js";
import { longList, longTable, longUrls } from "../support/long-list.js";
import { timeProcesses, urikit } from "../support/processes.js";
import { row } from "../support/row.js";
import { scopeFile } from "../support/scopes.js";

const ROWS = 1_000_000;
const ROUNDS = 5;

function* crawlRuns() {
  const crawl = (...args) => urikit("dedupe", "--preset", "crawl", ...args);
  const [list, csv] = [longList(ROWS), longTable(ROWS, "csv")];
  const times = timeProcesses(ROUNDS, {
    bare: crawl(list),
    csv: crawl(csv),
    tsv: crawl(longTable(ROWS, "tsv")),
    stats: crawl("--stats", list),
    report: urikit("report", list),
  });
  const of = (work, ours) => ({ work: `urikit dedupe --preset crawl${work}`, unit: "ms", ours, theirs: times.bare });
  yield row({ ...of(", CSV", times.csv), peer: "the bare list", atMost: 2 });
  yield row({ ...of(", TSV", times.tsv), peer: "the bare list", asCost: true });
  yield row({ ...of(" --stats", times.stats), peer: "without --stats", atMost: 1.5 });
  yield row({ ...of("", times.report), work: "urikit report", peer: "dedupe --preset crawl", atMost: 8 });
}

function* otherCommands() {
  const list = longList(ROWS);
  // The list has twelve copies of the web lists, so this one shares half of its keys.
  const old = fileOfLines("old.txt", longUrls(ROWS, { firstCopy: 6 }));
  const jobs = {
    "diff, a million rows in each file": urikit("diff", old, list),
    "count --by site": urikit("count", "--by", "site", list),
    "filter --scope, ten entries": urikit("filter", "--scope", scopeFile(10), list),
  };
  const times = timeProcesses(ROUNDS, { dedupe: urikit("dedupe", list), ...jobs });
  for (const job of Object.keys(jobs))
    yield row({ work: `urikit ${job}`, peer: "dedupe", unit: "ms", ours: times[job], theirs: times.dedupe, atMost: 2 });
}

export default function* () {
  yield* crawlRuns();
  yield* otherCommands();
}
