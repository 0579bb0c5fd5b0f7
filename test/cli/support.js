import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { afterAll } from "vitest";

export const MAIN = fileURLToPath(new URL("../../dist/bin/urikit.js", import.meta.url));
export const folder = mkdtempSync(join(tmpdir(), "urikit-"));
afterAll(() => rmSync(folder, { recursive: true }));

/** Runs the command in a scratch folder. */
export function urikit(args, input = "") {
  const options = { input, cwd: folder, encoding: "utf8", maxBuffer: Number.POSITIVE_INFINITY };
  const { status, stdout, stderr } = spawnSync(process.execPath, [MAIN, ...args], options);
  return { status, stdout, stderr };
}

/** Writes a file in that folder, and gives its name. */
export function file(name, content) {
  writeFileSync(join(folder, name), content);
  return name;
}

export const lines = (...rows) => rows.map((row) => `${row}\n`).join("");
export const records = (text) => text.trimEnd().split("\n").map(JSON.parse);
export const succeeded = (...rows) => ({ status: 0, stdout: lines(...rows), stderr: "" });

/** Runs a line of bash in that folder, in which `urikit` is the command. */
export function shell(script) {
  const env = { PATH: process.env.PATH, NODE: process.execPath, MAIN };
  const options = { cwd: folder, env, encoding: "utf8", maxBuffer: Number.POSITIVE_INFINITY };
  const { status, stdout, stderr } = spawnSync(
    "bash",
    ["--norc", "-c", `urikit() { "$NODE" "$MAIN" "$@"; }; ${script}`],
    options,
  );
  return { status, stdout, stderr };
}
