// Asks recheck whether any regex of the package can take more than linear time.
// Under --conditions=module, "urikit" is the single modules, so that a stack names the file of each regex.
import { check } from "recheck";
import { BOUNDED } from "./regexes/bounded.js";
import { collectRegexes } from "./regexes/collect.js";
import { questionAbout, shapeOf } from "./regexes/question.js";

// recheck then stops by counting steps and not by the clock, so that a slow machine gives the same verdicts.
const SETTINGS = { timeout: null, seedingTimeout: null, incubationTimeout: null, attackTimeout: null, randomSeed: 0 };
// Both branches match the dot in "a.b". If this passes, the check itself is broken.
const KNOWN_BAD = /[a-z/]*(?:(?:(?<!\/)\.|\.(?![./]))[a-z/]*){0,1024}$/y;

const verdicts = new Map();

/** Why a regex is not known to be safe, or null. */
async function objectionTo(regex) {
  const question = questionAbout(regex);
  const shape = shapeOf(question);
  if (!verdicts.has(shape)) verdicts.set(shape, await check(question.source, question.flags, SETTINGS));
  const { status, complexity, attack, error } = verdicts.get(shape);
  if (status === "safe") return null;
  return status === "vulnerable" ? `${complexity.summary} on ${attack.pattern}` : `undecided: ${JSON.stringify(error)}`;
}

const { regexes, unreached } = await collectRegexes();
const faults = unreached.map((place) => `${place}: nothing built this regex. Reach it in scripts/regexes/exercise.js`);
const stale = new Set(BOUNDED);

for (const { regex, files } of regexes) {
  const objection = await objectionTo(regex);
  if (objection === null) continue;
  for (const file of files) {
    const exemption = BOUNDED.find((entry) => entry.file === file && String(entry.regex) === String(regex));
    if (exemption?.bound) stale.delete(exemption);
    else
      faults.push(`src/${file}: ${regex}\n  ${objection}\n  Mend it, or state its bound in scripts/regexes/bounded.js`);
  }
}
for (const { file, regex } of stale) faults.push(`scripts/regexes/bounded.js: ${file} has no flagged ${regex}`);
if ((await objectionTo(KNOWN_BAD)) === null) faults.push(`recheck finds nothing wrong with ${KNOWN_BAD}`);

for (const fault of faults) console.error(fault);
console.log(`${regexes.length} regexes, ${BOUNDED.length} with a stated bound, ${faults.length} faults`);
process.exitCode = faults.length > 0 ? 1 : 0;
