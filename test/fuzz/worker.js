// Runs the targets in turn. It has a thread of its own so that main.js can stop it in a regex that never ends.
import { parentPort, workerData } from "node:worker_threads";
import { describeFailure, faultOf, inputsFor, loadTargets } from "./engine.js";

const TURN_MS = 50;

const { names, seconds, seed, current } = workerData;
const running = Buffer.from(current);
const targets = (await loadTargets())
  .filter(({ name }) => names.includes(name))
  .map((target) => ({ ...target, next: inputsFor(target, seed), executions: 0, failed: false }));

let total = 0;

async function takeTurn(target) {
  for (const end = performance.now() + TURN_MS; performance.now() < end && !target.failed; target.executions++) {
    const inputs = target.next();
    running.write(`${JSON.stringify([target.name, inputs, total++])}\n`);
    const fault = await faultOf(target, inputs, true);
    if (fault === null) continue;
    target.failed = true;
    running.write("\n");
    parentPort.postMessage({ failure: await describeFailure(target, inputs, fault) });
  }
}

const end = performance.now() + seconds * 1000;
while (performance.now() < end && targets.some(({ failed }) => !failed)) {
  for (const target of targets) await takeTurn(target);
}
parentPort.postMessage({ counts: targets.map(({ name, executions, failed }) => ({ name, executions, failed })) });
