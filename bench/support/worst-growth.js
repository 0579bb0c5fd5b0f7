// Searches for the input on which a function's cost grows fastest.
import { runInNewContext } from "node:vm";
import { do_not_optimize } from "mitata";
import { MAX_SHORTCUT_LENGTH } from "../../dist/syntax/core/limits.js";
import { attempt } from "../../test/support/outcomes.js";
import { randomFrom, TOKENS } from "../../test/support/tokens.js";
import { repeated } from "./growth.js";

/** The longest run that shortcuts still take, with room for what stands around it. */
const SHORT = Math.floor(MAX_SHORTCUT_LENGTH / 1000) * 1000;
/** Even a tenth of this is left to the general path. */
const LONG = 100_000;
/** What a parser refuses, or must go back for, when it has read the whole run. */
const TAILS = [" ", "|", "ñ", "%", "\0", "\\", "[", "@", "#%", "\uFFFF"];

// GROWTH_MS searches longer, and GROWTH_SEED elsewhere.
const SEARCH_MS = Number(process.env.GROWTH_MS ?? 250);
const SEED = Number(process.env.GROWTH_SEED ?? 1);
const CLEARLY_LINEAR = 16;
const HANG_MS = 30_000;

/** A unit of two or three tokens, to repeat at some delimiter of a sample, and then a tail. */
function drawShape({ below, pick }, samples) {
  const pieces = pick(samples).match(/\w+|./gsu);
  const cut = below(pieces.length + 1);
  // What stands near the cut is likeliest to keep the parser going.
  const near = pieces.slice(Math.max(0, cut - 3), cut + 3);
  const unit = Array.from({ length: 2 + below(2) }, () => pick(pick([near, near, TOKENS, [..."a./"]]))).join("");
  const rest = pieces.slice(cut).join("");
  return { before: pieces.slice(0, cut).join(""), unit, after: pick([pick(TAILS), rest + pick(TAILS), rest]) };
}

/** The least time of some calls, in nanoseconds, since noise only ever adds. */
function leastTime(call, input, calls) {
  let least = Infinity;
  for (let count = 0; count < calls; count++) {
    const start = performance.now();
    do_not_optimize(attempt(() => call(input)));
    least = Math.min(least, performance.now() - start);
  }
  return least * 1e6;
}

const ratioOf = ({ long, short }) => long / short;
const highest = (results, score, count) => results.toSorted((a, b) => score(b) - score(a)).slice(0, count);

/** Tries many shapes once, then measures the suspects with care. Throws, with the input, if a call does not end. */
export function worstGrowth({ name, samples, calls }) {
  const random = randomFrom(SEED + ([...name].reduce((sum, letter) => sum * 31 + letter.charCodeAt(0), 0) % 2 ** 31));
  let current;
  function measure({ call, shape }, bytes, times) {
    current = shape;
    const [short, long] = [bytes / 10, bytes].map((size) => leastTime(call, repeated(shape, size), times));
    return { call, shape, bytes, short, long };
  }

  /**
   * A linear cost can have a step in it: where escaping makes a text too long for a shortcut, or where garbage starts
   * to outlive a collection. True growth shows at a second size too, so the lower of two ratios counts.
   */
  function confirm(suspect) {
    const first = measure(suspect, suspect.bytes, 3);
    if (ratioOf(first) < CLEARLY_LINEAR) return first;
    const second = measure(suspect, suspect.bytes === SHORT ? SHORT / 4 : LONG * 5, 3);
    return ratioOf(second) < ratioOf(first) ? second : first;
  }

  function search() {
    const tried = [];
    // The functions with many settings, such as a standard, get more of the time.
    const end = performance.now() + SEARCH_MS * Math.max(1, Math.log10(calls.length) * 2);
    while (performance.now() < end)
      tried.push(measure({ call: random.pick(calls), shape: drawShape(random, samples) }, SHORT, 1));
    // The excess over linear finds a quadratic part while it is still small. The time alone finds one that has a cap.
    const suspects = [
      ...highest(tried, ({ long, short }) => long - 10 * short, 8),
      ...highest(tried, ({ long }) => long, 2),
    ].map((suspect) => measure(suspect, SHORT, 3));
    const atLength = highest(suspects, ratioOf, 2).map((suspect) => measure(suspect, LONG, 2));
    const [worst] = highest(highest([...suspects, ...atLength], ratioOf, 2).map(confirm), ratioOf, 1);
    return { ...worst, tried: tried.length };
  }

  try {
    return runInNewContext("search()", { search }, { timeout: 10 * SEARCH_MS + HANG_MS });
  } catch (cause) {
    throw new Error(`${name} fails on ${JSON.stringify(current)}`, { cause });
  }
}
