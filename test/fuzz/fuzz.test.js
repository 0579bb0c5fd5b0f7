import { expect, it } from "vitest";
import { undriven } from "../support/undriven.js";
import { describeFailure, faultOf, inputsFor, loadTargets } from "./engine.js";

/** The report of the first failure in a seeded run, or null. */
async function firstFailure(target, executions) {
  const next = inputsFor(target, 1);
  for (let count = 0; count < executions; count++) {
    const inputs = next();
    const fault = await faultOf(target, inputs, false);
    if (fault !== null) return describeFailure(target, inputs, fault);
  }
  return null;
}

it.each(await loadTargets())("$name holds in a short seeded run", async (target) => {
  expect(await firstFailure(target, 150)).toBeNull();
});

it("finds, shrinks and tells how to replay the fault of an async target that reads bytes", async () => {
  const run = async (bytes) => expect(bytes.includes(0xff) && bytes.includes("|")).toBe(false);
  const failure = await firstFailure({ name: "a/b", bytes: true, seeds: [Uint8Array.of(0xff, 0x61, 0x62)], run }, 5000);
  expect(failure).toMatch(/Replay: npm run fuzz -- --replay '\["(?:\\u00ff\||\|\\u00ff)"\]' a\/b$/);
});

it("every public function has a driver", async () => {
  expect(await undriven()).toEqual([]);
});
