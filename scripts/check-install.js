// Installs the package as its users do, outside the checkout, and checks the command and every entry.
// The tarball holds the working tree; the git URL holds the last commit.
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join, posix } from "node:path";
import { pathToFileURL } from "node:url";
import { checkout, install, manifest, pack, run } from "./packing.js";

const { name, exports: entries } = manifest;

function checkEntry(project, subpath, target) {
  const specifier = posix.join(name, subpath);
  const namesFrom = (type, module) =>
    run(project, process.execPath, `--input-type=${type}`, "-e", `console.log(Object.keys(${module}).join())`);

  // Node adds this name when it requires a module that has a default export.
  const required = namesFrom("commonjs", `require("${specifier}")`).replace("__esModule,", "");
  const imported = subpath.endsWith(".json")
    ? namesFrom("module", `(await import("${specifier}", { with: { type: "json" } })).default`)
    : namesFrom("module", `await import("${specifier}")`);
  assert.notEqual(imported, "", `${specifier} exports nothing`);
  assert.equal(required, imported, `require and import of ${specifier} differ`);
  for (const file of target.default ? [target.default, target.require] : [])
    assert.ok(existsSync(join(project, "node_modules", name, file.replace(/js$/, "d.ts"))), `${file} has no types`);
}

function checkInstall(label, source) {
  const project = install(source);
  const command = join(project, "node_modules", ".bin", name);
  assert.equal(run(project, command, "normalize", "HTTP://Example.com"), "http://example.com/");
  for (const [subpath, target] of Object.entries(entries)) checkEntry(project, subpath, target);
  console.log(`${label}: the command and ${Object.keys(entries).length} entries work`);
}

checkInstall("npm pack", pack());
checkInstall("git+file", `git+${pathToFileURL(checkout)}#${run(checkout, "git", "rev-parse", "HEAD")}`);
