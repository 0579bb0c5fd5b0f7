// `urikit dedupe` on plain lists, beside other programs and beside the floor.
import { optionalPeers, sortUnique } from "../support/list-peers.js";
import { longList, messyList } from "../support/long-list.js";
import { peerScript, timeProcesses, urikit } from "../support/processes.js";
import { row } from "../support/row.js";

const SORT = "LC_ALL=C sort -u";
const NODE_ALONE = "readline + URL + Set";

/** `targets` holds the least gain over a peer, for `plain` and for `crawl`. */
function* compare({ list, file, rounds, peers = {}, targets = {} }) {
  const others = { [SORT]: sortUnique(file), ...peers };
  const times = timeProcesses(rounds, {
    plain: urikit("dedupe", file),
    crawl: urikit("dedupe", "--preset", "crawl", file),
    floor: peerScript("copy.js", file),
    ...others,
  });
  for (const [name, command] of Object.entries({ plain: "urikit dedupe", crawl: "urikit dedupe --preset crawl" })) {
    const ours = { work: `${command}, ${list}`, unit: "ms", ours: times[name] };
    for (const peer of Object.keys(others))
      yield row({ ...ours, peer, theirs: times[peer], atLeast: targets[name]?.[peer] });
    yield row({ ...ours, peer: "reading and writing the bytes", theirs: times.floor, asCost: true });
  }
}

export default function* () {
  const million = longList(1_000_000);
  yield* compare({
    list: "a million URLs",
    file: million,
    rounds: 5,
    peers: { [NODE_ALONE]: peerScript("dedupe.js", million), ...optionalPeers(million) },
    targets: { plain: { [SORT]: 0.7, [NODE_ALONE]: 3 } },
  });
  yield* compare({ list: "a million messy URLs", file: messyList(1_000_000), rounds: 3 });

  const tenMillion = longList(10_000_000);
  yield* compare({
    list: "ten million URLs",
    file: tenMillion,
    rounds: 3,
    peers: optionalPeers(tenMillion),
    targets: { plain: { [SORT]: 2 }, crawl: { [SORT]: 1 } },
  });
}
