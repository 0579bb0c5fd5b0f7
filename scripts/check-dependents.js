// Installs the packed packages into small real projects, whose files are in dependents/, and runs them.
import { cpSync, writeFileSync } from "node:fs";
import { join, posix } from "node:path";
import { checkout, installWith, manifest, pack, packStandIn, run } from "./packing.js";

const tarball = pack();
const standIn = packStandIn();

function projectOf(name, fields) {
  const project = installWith(fields, "--ignore-scripts");
  cpSync(join(checkout, "scripts/dependents", name), project, { recursive: true });
  return project;
}

function checkOverride(name, version, replaced) {
  const project = projectOf(name, { dependencies: { [name]: version }, overrides: { [replaced]: `file:${standIn}` } });
  cpSync(join(checkout, "scripts/dependents/loaded.cjs"), join(project, "loaded.cjs"));
  run(project, process.execPath, "main.cjs");
  console.log(`${name} ${version} works with ${replaced} overridden`);
}

async function checkJest(version) {
  const dependencies = { urikit: `file:${tarball}`, jest: version, "jest-environment-jsdom": version };
  const project = projectOf("jest", { dependencies });
  const names = {};
  for (const subpath of Object.keys(manifest.exports).filter((path) => !path.endsWith(".json"))) {
    const specifier = posix.join(manifest.name, subpath);
    names[specifier] = Object.keys(await import(specifier)).sort();
  }
  writeFileSync(join(project, "names.json"), JSON.stringify(names));
  for (const flags of [[], ["--env=jsdom"]]) run(project, process.execPath, "node_modules/jest/bin/jest.js", ...flags);
  console.log(`jest ${version} loads every entry and runs jobs, by default and under jsdom`);
}

checkOverride("eslint", "9.39.5", "uri-js");
checkOverride("fastify", "5.12.10", "fast-uri");
await checkJest("30.5.2");
