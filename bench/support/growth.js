// Ten times the input takes ten times as long in linear time, and a hundred times in quadratic.
import { timer } from "./calls.js";
import { flat } from "./corpus.js";
import { alternate } from "./rounds.js";
import { row } from "./row.js";

/** Twice linear, which leaves room for caches and the garbage collector. */
export const AT_MOST = 20;

/** A text of about `bytes` bytes: `unit`, repeated, between `before` and `after`. */
export function repeated({ before = "", unit, after = "" }, bytes) {
  return flat(before + unit.repeat(bytes / Buffer.byteLength(unit)) + after);
}

/** The cost of `run` on `bytes` of a shape, against its cost on a tenth as many. */
export async function growthRow({ work, run, shape, bytes, rounds = 7 }) {
  const [long, short] = [await timer(run, [repeated(shape, bytes)]), await timer(run, [repeated(shape, bytes / 10)])];
  const peer = `the same at ${bytes / 10_000} kB`;
  return row({ work, peer, unit: "ns", ...alternate(rounds, long, short), atMost: AT_MOST });
}
