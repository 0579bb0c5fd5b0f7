// Runs the tests of uri-js and fast-uri against `urikit/uri-js`, and holds the result to docs/replace-a-package.md.
// It takes a folder that has a clone of each repository, and executes their test files.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import fastUri from "fast-uri";
import uriJs from "uri-js";
import ours from "urikit/uri-js";
import { DIFFERENCES, placesOf } from "./their-suites/differences.js";
import { runFile } from "./their-suites/runner.js";

const MANUAL = readFileSync(new URL("../docs/replace-a-package.md", import.meta.url), "utf8");
const SUITES = [
  { name: "uri-js", tests: "uri-js/tests", isRun: (file) => file === "tests.js" },
  { name: "fast-uri", tests: "fast-uri/test", isRun: (file) => /^(?!security|util).*\.test\.js$/.test(file) },
];

const [folder, ...extra] = process.argv.slice(2);
if (folder === undefined || extra.length > 0 || !SUITES.every(({ tests }) => existsSync(join(folder, tests)))) {
  console.error("usage: node scripts/check-their-suites.js FOLDER, where FOLDER has uri-js/tests and fast-uri/test");
  console.error("Clone garycourt/uri-js at a1acf73 and fastify/fast-uri at c6a74bf into it.");
  process.exit(2);
}

function resultsOf({ tests, isRun }, library) {
  const files = readdirSync(join(folder, tests)).filter(isRun);
  return files.sort().flatMap((file) => runFile(join(folder, tests, file), library));
}

function scoreOf(results) {
  const passes = results.filter(({ passed }) => passed);
  return `${passes.length.toLocaleString("en")} of ${results.length.toLocaleString("en")}`;
}

for (const suite of SUITES) {
  const results = resultsOf(suite, ours);
  const score = scoreOf(results);
  console.log(`${suite.name}'s suite: urikit passes ${score}`);
  for (const [name, library] of Object.entries({ "uri-js": uriJs, "fast-uri": fastUri }))
    console.log(`  the installed ${name} passes ${scoreOf(resultsOf(suite, library))}`);

  const known = Object.values(DIFFERENCES).flatMap((kind) => placesOf(kind[suite.name]));
  const surprises = results
    .filter(({ place, passed, threw }) => threw || passed === known.includes(place))
    .map(({ place, passed, threw }) => `${place} ${threw ?? (passed ? "passes, but is listed as failing" : "fails")}`);
  if (!MANUAL.includes(score)) surprises.push(`the manual does not say "${score}"`);
  for (const surprise of surprises) console.error(`  unexpected: ${surprise}`);
  if (surprises.length > 0) process.exitCode = 1;
}
