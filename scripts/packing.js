// Packs the checkout and installs packages outside it, in a scratch folder that goes when the process ends.
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const checkout = join(fileURLToPath(import.meta.url), "../..");
export const manifest = JSON.parse(readFileSync(join(checkout, "package.json"), "utf8"));

const scratch = mkdtempSync(join(tmpdir(), "urikit-install-"));
process.on("exit", () => rmSync(scratch, { recursive: true }));

/** What a program prints. It throws if the program fails. */
export function run(cwd, file, ...args) {
  const options = { cwd, encoding: "utf8", stdio: ["ignore", "pipe", "inherit"], maxBuffer: Number.POSITIVE_INFINITY };
  return execFileSync(file, args, options).trim();
}

/** The path of a tarball of the working tree. */
export function pack() {
  run(checkout, "npm", "pack", "--loglevel=error", "--pack-destination", scratch);
  return join(scratch, `${manifest.name}-${manifest.version}.tgz`);
}

/** The path of a tarball of packages/uri-js, which `pack` builds. */
export function packStandIn() {
  const folder = join(checkout, "packages/uri-js");
  return join(scratch, run(folder, "npm", "pack", "--loglevel=error", "--pack-destination", scratch));
}

/** The folder of a new project, after `npm install` with these arguments. */
export function install(...args) {
  return installWith({ type: "module" }, ...args);
}

/** Likewise, for a project with these fields in its package.json. */
export function installWith(fields, ...args) {
  const project = mkdtempSync(join(scratch, "project-"));
  writeFileSync(join(project, "package.json"), JSON.stringify({ private: true, ...fields }));
  run(project, "npm", "install", "--no-audit", "--no-fund", "--prefer-offline", "--loglevel=error", ...args);
  return project;
}
