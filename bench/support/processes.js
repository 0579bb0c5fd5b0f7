// Measures whole processes, from start to exit. A command is `{ file, args, env?, status? }`: `env` adds to the
// environment, and `status` is the exit status to expect, by default 0, or a list of them. Its output is discarded.
import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { takeTurns } from "./rounds.js";
import { row } from "./row.js";

const pathOf = (relative) => fileURLToPath(new URL(relative, import.meta.url));

export const node = (...args) => ({ file: process.execPath, args });
export const urikit = (...args) => node(pathOf("../../dist/bin/urikit.js"), ...args);
export const isInstalled = (program) => spawnSync("sh", ["-c", 'command -v "$0"', program]).status === 0;

/** Returns what the command wrote to descriptor 3. A command that fails must not pass for a fast one. */
export function run({ file, args, env, status = 0 }) {
  const result = spawnSync(file, args, {
    // Not the whole environment: NODE_EXTRA_CA_CERTS alone would add a constant to both sides, and flatter the ratio.
    env: { PATH: process.env.PATH, ...env },
    stdio: ["ignore", "ignore", "pipe", "pipe"],
    encoding: "utf8",
    maxBuffer: Number.POSITIVE_INFINITY,
  });
  if (result.error) throw result.error;
  if (![status].flat().includes(result.status)) {
    const ending = result.signal ?? `status ${result.status}`;
    throw new Error(`${file} ${args.join(" ")} ended with ${ending}\n${result.stderr.slice(0, 1000)}`);
  }
  return result.output[3];
}

function milliseconds(command) {
  const start = performance.now();
  run(command);
  return performance.now() - start;
}

/** How many lines a command writes. Its exit status is lost in the pipe, so only `run` checks that. */
export function linesWritten({ file, args, env }) {
  return Number(run({ file: "sh", args: ["-c", '"$@" | wc -l >&3', "sh", file, ...args], env }));
}

/** The peak resident set size of a Node command. */
export function peakMegabytes({ file, args, ...rest }) {
  // On Linux a child's peak starts at its parent's size, so a small shell, which `exit` keeps from exec, is the parent.
  const shell = ["-c", '"$@"; exit $?', "sh"];
  const kibibytes = run({
    ...rest,
    file: "sh",
    args: [...shell, file, "--require", pathOf("report-rss.cjs"), ...args],
  });
  return (Number(kibibytes) * 1024) / 1e6;
}

/** One run of a Node command gives both figures. */
export function timeAndPeak(command) {
  const start = performance.now();
  const megabytes = peakMegabytes(command);
  return { ms: performance.now() - start, megabytes };
}

/** The median milliseconds of each of the named commands, which take turns. */
export function timeProcesses(rounds, commands) {
  const measures = Object.entries(commands).map(([name, command]) => [name, () => milliseconds(command)]);
  return takeTurns(rounds, Object.fromEntries(measures));
}

/** A row of milliseconds per run of the commands `ours` and `theirs`. Other fields are those of `row`. */
export function compareProcesses({ ours, theirs, rounds = 3, ...fields }) {
  return row({ unit: "ms", ...timeProcesses(rounds, { ours, theirs }), ...fields });
}
