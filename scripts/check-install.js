// Installs the package as its users do, outside the checkout, and checks the command, every entry and the manual.
// The tarball holds the working tree; the git URL holds the last commit.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, readdirSync } from "node:fs";
import { join, posix } from "node:path";
import { pathToFileURL } from "node:url";
import { brokenLinks } from "./broken-links.js";
import { checkout, install, manifest, pack, packStandIn, run } from "./packing.js";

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

function checkManual(folder) {
  const pages = readdirSync(folder, { recursive: true }).filter((path) => /^(?!node_modules).*\.md$/.test(path));
  assert.ok(pages.includes("README.md"), `${folder} has no README`);
  for (const page of pages) assert.deepEqual(brokenLinks(folder, page), [], `${page} links to what is not installed`);
}

/** npm 11 warns of a package's install scripts, and counts `prepare` as one unless the package is from a registry. */
function installWithoutWarning(source) {
  const project = install();
  const args = ["install", "--no-audit", "--no-fund", "--prefer-offline", "--loglevel=warn", source];
  const { status, stdout, stderr } = spawnSync("npm", args, { cwd: project, encoding: "utf8" });
  assert.equal(status, 0, stderr);
  assert.doesNotMatch(stdout + stderr, /script/i);
  return project;
}

function checkInstall(label, source) {
  const project = installWithoutWarning(source);
  const folder = join(project, "node_modules", name);
  checkManual(folder);
  for (const example of run(checkout, "git", "ls-files", "examples").split("\n"))
    assert.ok(existsSync(join(folder, example)), `${example} is not installed`);
  const command = join(project, "node_modules", ".bin", name);
  assert.equal(run(project, command, "normalize", "HTTP://Example.com"), "http://example.com/");
  for (const [subpath, target] of Object.entries(entries)) checkEntry(project, subpath, target);
  console.log(`${label}: the command, ${Object.keys(entries).length} entries and the manual work`);
}

checkInstall("npm pack", pack());
checkManual(join(installWithoutWarning(packStandIn()), "node_modules", "urikit-uri-js"));
console.log("packages/uri-js: the manual works");
checkInstall("git+file", `git+${pathToFileURL(checkout)}#${run(checkout, "git", "rev-parse", "HEAD")}`);
