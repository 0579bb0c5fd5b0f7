// A scheme's reader must take linear time: ten times the input in ten times as long, with room for the collector.
import { do_not_optimize } from "mitata";
import { parseScheme } from "urikit/schemes";
import { growthRow } from "../support/growth.js";

const RUNS = [
  { name: "mailto recipients", before: "mailto:", unit: "a@example.com," },
  { name: "ftp directories", before: "ftp://example.com/", unit: "directory/" },
  { name: "gopher escapes", before: "gopher://example.com/0", unit: "%E9" },
  { name: "magnet trackers", before: "magnet:?xt=urn:example:a", unit: "&tr=udp%3A%2F%2Fexample.com" },
  { name: "data in base64", before: "data:;base64,", unit: "SGkh" },
];

export default async function* () {
  const run = (input) => do_not_optimize(parseScheme(input));
  for (const shape of RUNS)
    yield await growthRow({ work: `parseScheme, 500 kB of ${shape.name}`, run, shape, bytes: 500_000 });
}
