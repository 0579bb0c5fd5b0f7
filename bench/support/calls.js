// Measures functions inside this process.
import { do_not_optimize } from "mitata";
import { alternate } from "./rounds.js";
import { row } from "./row.js";

const ROUNDS = 9;
const WARM_UP_MS = 100;
const ROUND_MS = 30;

/** Uses a string result. V8 puts off a concatenation until a character is read, so this reads one. */
export function consume(text) {
  do_not_optimize(text);
  if (text) do_not_optimize(text.charCodeAt(0));
}

let loops = 0;

/** A warmed-up measurement of `run`. Each gets a fresh copy of the loop's module, whose call site sees only `run`. */
export async function timer(run, inputs) {
  const { timePasses } = await import(`./loop.js?copy=${loops++}`);
  timePasses(run, inputs, WARM_UP_MS);
  return () => {
    globalThis.gc(); // Neither side pays for the other's garbage.
    return timePasses(run, inputs, ROUND_MS);
  };
}

export function throws(run, input) {
  try {
    run(input);
    return false;
  } catch {
    return true;
  }
}

/**
 * A row of nanoseconds per input. `ours` and `theirs` each take one input and consume their results. Inputs on which
 * either throws are left out for both, and the row says how many. Other fields are those of `row`.
 */
export async function compareCalls({ work, inputs, ours, theirs, rounds = ROUNDS, ...fields }) {
  const accepted = inputs.filter((input) => !throws(ours, input) && !throws(theirs, input));
  const refused = inputs.length - accepted.length;
  if (accepted.length === 0) throw new Error(`${work}: no input is accepted by both sides`);
  const times = alternate(rounds, await timer(ours, accepted), await timer(theirs, accepted));
  return row({ work: refused > 0 ? `${work} (${refused} left out)` : work, unit: "ns", ...times, ...fields });
}

/** Bytes of heap that each result of `make` keeps alive, beyond its input. */
export function retainedBytes(make, inputs) {
  const heapUsed = () => {
    do_not_optimize(null);
    globalThis.gc();
    return process.memoryUsage().heapUsed;
  };
  const results = inputs.map(() => null);
  const before = heapUsed();
  for (const [index, input] of inputs.entries()) results[index] = make(input);
  const after = heapUsed();
  do_not_optimize(results);
  return (after - before) / inputs.length;
}
