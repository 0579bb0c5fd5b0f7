// npm run fuzz -- [--seconds N] [--seed N] [--replay JSON] [TARGET…]
import { randomInt } from "node:crypto";
import { once } from "node:events";
import { parseArgs } from "node:util";
import { Worker } from "node:worker_threads";
import { faultOf, loadTargets, replayOf } from "./engine.js";

const HANG_MS = 10_000;

function quit(message) {
  console.error(`fuzz: ${message}\nUsage: npm run fuzz -- [--seconds N] [--seed N] [--replay JSON] [TARGET…]`);
  process.exit(2);
}

function readArguments() {
  const options = {
    seconds: { type: "string", default: "60" },
    seed: { type: "string", default: String(randomInt(2 ** 31)) },
    replay: { type: "string" },
  };
  try {
    const { values, positionals } = parseArgs({ options, allowPositionals: true });
    const [seconds, seed] = [Number(values.seconds), Number(values.seed)];
    if (!(seconds > 0 && Number.isInteger(seed))) quit("--seconds takes a positive number, and --seed a whole one");
    return { seconds, seed, replay: values.replay && JSON.parse(values.replay), wanted: positionals };
  } catch (error) {
    return quit(error.message);
  }
}

function report(failure) {
  console.error(`\n${failure}`);
  process.exitCode = 1;
}

async function fuzz(names, seconds, seed) {
  console.log(`${names.length} targets for ${seconds} s, with --seed ${seed}`);
  // The worker writes each case here, as a line of JSON, before it runs it.
  const current = new SharedArrayBuffer(1 << 21);
  const worker = new Worker(new URL("worker.js", import.meta.url), { workerData: { names, seconds, seed, current } });
  worker.on("message", ({ failure, counts }) => {
    if (failure !== undefined) return report(failure);
    console.table(counts);
    console.log(`${counts.reduce((sum, { executions }) => sum + executions, 0)} executions`);
  });
  let previous = "";
  const watchdog = setInterval(() => {
    const bytes = Buffer.from(current);
    const line = bytes.toString("utf8", 0, Math.max(0, bytes.indexOf("\n")));
    if (line !== "" && line === previous) {
      const [name, inputs] = JSON.parse(line);
      report(`${name} hangs\nReplay: ${replayOf(name, inputs)}`);
      worker.terminate();
    }
    previous = line;
  }, HANG_MS);
  await once(worker, "exit").finally(() => clearInterval(watchdog));
}

const { seconds, seed, replay, wanted } = readArguments();
const all = await loadTargets();
const isNamed = ({ name }, word) => name === word || name.startsWith(`${word}/`);
const unknown = wanted.find((word) => !all.some((target) => isNamed(target, word)));
if (unknown !== undefined)
  quit(`there is no target "${unknown}"; choose from ${all.map(({ name }) => name).join(", ")}`);
const targets = all.filter((target) => wanted.length === 0 || wanted.some((word) => isNamed(target, word)));

if (replay === undefined) {
  await fuzz(
    targets.map(({ name }) => name),
    seconds,
    seed,
  );
} else {
  if (targets.length !== 1) quit("--replay takes one target");
  const fault = await faultOf(targets[0], replay, true);
  if (fault === null) console.log("passes");
  else report(fault.stack);
}
