// A scheme's reader must take linear time: ten times the input in ten times as long, with room for the collector.
import { do_not_optimize } from "mitata";
import { parseScheme } from "urikit/schemes";
import { timer } from "../support/calls.js";
import { flat } from "../support/corpus.js";
import { alternate } from "../support/rounds.js";
import { row } from "../support/row.js";

const RUNS = [
  { name: "mailto recipients", before: "mailto:", unit: "a@example.com," },
  { name: "ftp directories", before: "ftp://example.com/", unit: "directory/" },
  { name: "gopher escapes", before: "gopher://example.com/0", unit: "%E9" },
  { name: "magnet trackers", before: "magnet:?xt=urn:example:a", unit: "&tr=udp%3A%2F%2Fexample.com" },
  { name: "data in base64", before: "data:;base64,", unit: "SGkh" },
];

export default async function* () {
  const read = (input) => do_not_optimize(parseScheme(input));
  for (const { name, before, unit } of RUNS) {
    const timerAt = (length) => timer(read, [flat(before + unit.repeat(length / unit.length))]);
    yield row({
      work: `parseScheme, 500 kB of ${name}`,
      peer: "the same at 50 kB",
      unit: "ns",
      ...alternate(7, await timerAt(500_000), await timerAt(50_000)),
      atMost: 20,
    });
  }
}
