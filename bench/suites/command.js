import { longList, temporaryList } from "../support/long-list.js";
import { compareProcesses, node, peakMegabytes, peerScript, urikit } from "../support/processes.js";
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

  const million = temporaryList(longList(1_000_000));
  const lists = { "100,000": temporaryList(longList(100_000)), "a million": million };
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

  const dedupe = { work: "urikit dedupe, a million URLs", ours: urikit("dedupe", million) };
  yield compareProcesses({
    ...dedupe,
    peer: "readline + URL + Set",
    theirs: peerScript("dedupe.js", million),
    atLeast: 3,
  });
  yield compareProcesses({
    ...dedupe,
    peer: "LC_ALL=C sort -u",
    theirs: { file: "sort", args: ["-u", million], env: { LC_ALL: "C" } },
    atLeast: 0.5,
  });
}
