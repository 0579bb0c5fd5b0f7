// npm run bench -- [--json FILE] [--only PART]… [SUITE…]
//
// A suite is a file in suites/ whose default export is a generator, plain or async, of rows (see support/row.js).
// If it exports PARTS, a list of names, the generator is given those that --only chooses.

import { fork } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync, writeFileSync } from "node:fs";
import { cpus } from "node:os";
import { basename } from "node:path";
import { parseArgs } from "node:util";
import { CORPUS } from "./support/corpus.js";
import { formatTable } from "./support/table.js";

const SUITES = readdirSync(new URL("suites", import.meta.url)).map((file) => basename(file, ".js"));

function quit(message) {
  console.error(`bench: ${message}`);
  process.exit(2);
}

function readArguments() {
  try {
    return parseArgs({
      options: {
        json: { type: "string" },
        only: { type: "string", multiple: true, default: [] },
      },
      allowPositionals: true,
    });
  } catch (error) {
    return quit(`${error.message}\nUsage: npm run bench -- [--json FILE] [--only PART]… [${SUITES.join("|")}]…`);
  }
}

/** In a process of its own, so that what the engine learnt from one suite cannot change the figures of the next. */
async function runSuite(suite, parts) {
  const rows = [];
  const child = fork(new URL("support/run-suite.js", import.meta.url), [suite, ...parts], {
    execArgv: ["--expose-gc"],
  });
  child.on("message", (row) => rows.push({ suite, ...row }));
  const [status] = await once(child, "close");
  if (status !== 0) {
    console.error(`bench: the suite ${suite} did not finish`);
    process.exitCode = 1;
  }
  return rows;
}

const { values, positionals } = readArguments();
const unknown = positionals.find((name) => !SUITES.includes(name));
if (unknown !== undefined) quit(`there is no suite "${unknown}"; choose from ${SUITES.join(", ")}`);
if (values.only.length > 0 && positionals.length !== 1) quit("--only chooses among the parts of one suite; name it");
if (!existsSync(CORPUS)) quit(`the URL lists are missing. They are not part of the repository: put them in ${CORPUS}`);

const machine = { node: process.version, cpu: cpus()[0]?.model, cores: cpus().length };
console.log(`Node ${machine.node}, ${machine.cpu}, ${machine.cores} cores`);

const rows = [];
for (const suite of positionals.length > 0 ? positionals : SUITES) {
  console.log(`\n${suite}`);
  const measured = await runSuite(suite, values.only);
  console.log(formatTable(measured));
  rows.push(...measured);
}
if (values.json !== undefined) writeFileSync(values.json, `${JSON.stringify({ ...machine, rows }, null, 2)}\n`);
