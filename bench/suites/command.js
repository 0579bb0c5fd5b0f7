import { longList } from "../support/long-list.js";
import { compareProcesses, node, peakMegabytes, urikit } from "../support/processes.js";
import { row } from "../support/row.js";

const MEMORY_LIMIT_MB = 150;

export default function* () {
  yield compareProcesses({
    work: "urikit parse URL",
    peer: "node -e 0",
    ours: urikit("parse", "https://example.com/a/b?c#d"),
    theirs: node("-e", "0"),
    rounds: 15,
    atMost: 2.5,
  });

  const lists = { "100,000": longList(100_000), "a million": longList(1_000_000) };
  for (const [size, file] of Object.entries(lists)) {
    for (const command of ["normalize", "check"]) {
      yield row({
        work: `urikit ${command}, peak RSS, ${size} URLs`,
        peer: "the limit",
        unit: "MB",
        ours: peakMegabytes(urikit(command, "-f", file)),
        theirs: MEMORY_LIMIT_MB,
        atMost: 1,
      });
    }
  }
}
