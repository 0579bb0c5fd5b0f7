// Ten times the input takes ten times as long in linear time, and a hundred times in quadratic.
import { tryNormalize } from "urikit";
import { consume, timer } from "../support/calls.js";
import { flat } from "../support/corpus.js";
import { alternate } from "../support/rounds.js";
import { row } from "../support/row.js";

/** Twice linear, which leaves room for caches and the garbage collector. */
const AT_MOST = 20;

/** Each run stands where it makes the most work. Some are invalid there, and refusal must be linear too. */
const RUNS = [
  { name: "../", before: "http://example.com/", unit: "../", after: "a" },
  { name: "%", before: "http://example.com/", unit: "%", after: "a" },
  { name: "@", before: "http://", unit: "@", after: "example.com/" },
  { name: ":", before: "http://", unit: ":", after: "@example.com/" },
  { name: "tabs", before: "http://example.com/", unit: "\t", after: "a" },
  { name: "non-ASCII", before: "http://example.com/", unit: "é", after: "a" },
];

function inputOf({ before, unit, after }, bytes) {
  return flat(before + unit.repeat(bytes / Buffer.byteLength(unit)) + after);
}

export default async function* () {
  for (const standard of ["whatwg", "rfc3987"]) {
    const normalize = (input) => consume(tryNormalize(input, { standard }));
    for (const run of RUNS) {
      const long = await timer(normalize, [inputOf(run, 500_000)]);
      const short = await timer(normalize, [inputOf(run, 50_000)]);
      yield row({
        work: `normalize under ${standard}, 500 kB of ${run.name}`,
        peer: "the same at 50 kB",
        unit: "ns",
        ...alternate(7, long, short),
        atMost: AT_MOST,
      });
    }
  }
}
