import { existsSync, readdirSync } from "node:fs";
import { DRIVERS } from "../support/drivers.js";
import { REPORTED } from "../support/reported.js";
import { readJson, readLines, sharedPath } from "../support/shared.js";

const MAX_SEED_LENGTH = 400;

function stringsIn(value) {
  return typeof value === "string" ? [value] : Object.values(value ?? {}).flatMap(stringsIn);
}

function filesIn(folder) {
  if (!existsSync(sharedPath(folder))) return [];
  return readdirSync(sharedPath(folder), { recursive: true })
    .filter((name) => /\.(?:json|txt|gz)$/.test(name))
    .sort()
    .map((name) => `${folder}/${name}`);
}

const read = (path) => (path.endsWith(".json") ? stringsIn(readJson(path)) : readLines(path));
const usable = (texts) => texts.filter((text) => text.length <= MAX_SEED_LENGTH);

/** Lists of texts to start from. A list is drawn first, so that a large one does not drown the others. */
export function commonSeeds() {
  const builtIn = [
    [...new Set(DRIVERS.flatMap(({ samples }) => samples))],
    stringsIn(REPORTED.map(({ args }) => args)),
  ];
  const corpus = filesIn("corpus").flatMap(read);
  // Most suites hold more prose than inputs.
  const suites = filesIn("conformance").map((path) => read(path).filter((text) => !/^#|\w \w+ \w/.test(text)));
  const webPlatform = filesIn("conformance/wpt").filter((path) => /urltestdata|setters/.test(path));
  return [...builtIn, builtIn[0], corpus, suites.flat(), webPlatform.flatMap(read)]
    .map(usable)
    .filter((texts) => texts.length > 0);
}
