// A file in targets/ exports an object of targets by name. A target has:
//
//   run(...inputs)  Throws or rejects if something is wrong. It gets as many inputs as it declares parameters.
//   seeds           Optional: strings or bytes to start from, in place of the corpus and the suites.
//   bytes           Optional: true makes each input a Buffer.
import { readdirSync } from "node:fs";
import { randomFrom } from "../support/tokens.js";
import { mutate, shrink } from "./mutate.js";
import { commonSeeds } from "./seeds.js";

const FOLDER = new URL("targets/", import.meta.url);
/** Far above what linear work takes on the longest input, even in an oracle. */
const SLOW_MS = 1000;

/** Time on the processor, which a busy machine does not stretch. */
function cpuMs() {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

/** Every target, named "file/name". */
export async function loadTargets() {
  const targets = [];
  for (const file of readdirSync(FOLDER).sort()) {
    const { default: group } = await import(new URL(file, FOLDER).href);
    for (const [name, target] of Object.entries(group))
      targets.push({ ...target, name: `${file.replace(/\.js$/, "")}/${name}` });
  }
  return targets;
}

let common;

/** A function that gives the target's next inputs, always as strings. */
export function inputsFor({ run, seeds, bytes }, seed) {
  const random = randomFrom(seed);
  if (seeds === undefined) common ??= commonSeeds();
  const lists = seeds === undefined ? common : [seeds];
  const draw = () => {
    const drawn = random.pick(random.pick(lists));
    return bytes ? Buffer.from(drawn).toString("latin1") : drawn;
  };
  return () => Array.from({ length: run.length }, () => mutate(random, draw, bytes));
}

/** What the target throws on these inputs, or null. If `timed`, it may not be slow three times in a row. */
export async function faultOf({ run, bytes }, inputs, timed) {
  for (let tries = 0; tries < 3; tries++) {
    const start = cpuMs();
    try {
      await run(...(bytes ? inputs.map((text) => Buffer.from(text, "latin1")) : inputs));
    } catch (error) {
      return error;
    }
    if (!timed || cpuMs() - start < SLOW_MS) return null;
  }
  return new SlowError(`took more than ${SLOW_MS} ms`);
}

class SlowError extends Error {}

/** JSON in printable ASCII, quoted for a shell. */
export function replayOf(name, inputs) {
  const escaped = (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return `npm run fuzz -- --replay '${JSON.stringify(inputs).replace(/[^ -&(-~]/g, escaped)}' ${name}`;
}

/** The report of a failure. Slow inputs are not shrunk, since each try would be slow too. */
export async function describeFailure(target, inputs, fault) {
  const fails = async (shorter) => (await faultOf(target, shorter, false))?.name === fault.name;
  const smallest = fault instanceof SlowError ? inputs : await shrink(inputs, fails);
  const shown = (await faultOf(target, smallest, false)) ?? fault;
  return `${target.name} fails on ${JSON.stringify(smallest)}\n${shown.stack}\nReplay: ${replayOf(target.name, smallest)}`;
}
