import { LinkifyIt } from "linkify-it";
import { do_not_optimize } from "mitata";
import { findLinks } from "urikit/links";
import { compareCalls } from "../support/calls.js";
import { flat, readText } from "../support/corpus.js";
import { growthRow } from "../support/growth.js";
import { fileOfLines } from "../support/input-files.js";
import { compareProcesses, peakMegabytes, urikit } from "../support/processes.js";
import { row } from "../support/row.js";

const RUNS = ["(", "a.a.a", "a-", "@", "http://", "。中国", "\\.", "\x1B[m", "http://a.b/( ", "a.co/'"];

const find = (text) => do_not_optimize(findLinks(text));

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
    atLeast: 7,
  });

  for (const unit of RUNS)
    yield await growthRow({
      work: `findLinks, 1 MB of ${JSON.stringify(unit)}`,
      run: find,
      shape: { unit },
      bytes: 1e6,
      rounds: 5,
    });

  for (const unit of ["<a:b ", "<a:b c>"]) {
    const extract = (bytes) =>
      urikit("extract", fileOfLines(`run-${unit.length}-${bytes}.txt`, [unit.repeat(bytes / unit.length)]));
    const [work, peer] = [`urikit extract, 10 MB of "${unit}"`, "the same at 1 MB"];
    yield compareProcesses({ work, peer, ours: extract(1e7), theirs: extract(1e6), atMost: 20 });
  }

  const copies = (megabytes) => Array(Math.round((megabytes * 1e6) / Buffer.byteLength(prose))).fill(prose);
  const peakOn = (megabytes) =>
    peakMegabytes(urikit("extract", fileOfLines(`prose-${megabytes}.txt`, copies(megabytes))));
  yield row({
    work: "urikit extract, peak RSS, 200 MB of prose",
    peer: "the same at 20 MB",
    unit: "MB",
    ours: peakOn(200),
    theirs: peakOn(20),
    atMost: 1.5,
  });
}
