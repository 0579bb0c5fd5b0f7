import { LinkifyIt } from "linkify-it";
import { do_not_optimize } from "mitata";
import { findLinks } from "urikit/links";
import { compareCalls, timer } from "../support/calls.js";
import { flat, readText } from "../support/corpus.js";
import { temporaryList } from "../support/long-list.js";
import { peakMegabytes, urikit } from "../support/processes.js";
import { alternate } from "../support/rounds.js";
import { row } from "../support/row.js";

const RUNS = ["(", "a.a.a", "a-", "@", "http://", "。中国"];
/** Twice linear, for ten times the input. */
const AT_MOST = 20;

const find = (text) => do_not_optimize(findLinks(text));
const runOf = (unit, bytes) => flat(unit.repeat(bytes / Buffer.byteLength(unit)));

export default async function* () {
  const prose = readText("text-prose.md.gz");
  const linkifyIt = new LinkifyIt({ fuzzyLink: true });
  yield await compareCalls({
    work: "findLinks, a paragraph of prose",
    peer: "linkify-it, bare domains on",
    inputs: prose.split(/\n{2,}/).map(flat),
    ours: find,
    theirs: (text) => do_not_optimize(linkifyIt.match(text)),
    rounds: 5,
    atLeast: 5,
  });

  for (const unit of RUNS) {
    const long = await timer(find, [runOf(unit, 1_000_000)]);
    const short = await timer(find, [runOf(unit, 100_000)]);
    yield row({
      work: `findLinks, 1 MB of ${unit}`,
      peer: "the same at 100 kB",
      unit: "ns",
      ...alternate(5, long, short),
      atMost: AT_MOST,
    });
  }

  const peakOn = (megabytes) =>
    peakMegabytes(
      urikit("extract", temporaryList(Array(Math.round((megabytes * 1e6) / Buffer.byteLength(prose))).fill(prose))),
    );
  yield row({
    work: "urikit extract, peak RSS, 200 MB of prose",
    peer: "the same at 20 MB",
    unit: "MB",
    ours: peakOn(200),
    theirs: peakOn(20),
    atMost: 1.5,
  });
}
