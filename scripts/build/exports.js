// Keeps `exports` and `typesVersions` in package.json in step with src/entries.
import { readFileSync, writeFileSync } from "node:fs";
import { ENTRIES } from "./entries.js";

/** The first match wins. Bundlers match "module" and Node "module-sync", even for `require`, so each gets one copy. */
function conditionsOf(entry) {
  const esm = `./dist/entries/${entry}.js`;
  const inFolder = (folder) => `./dist/${folder}/entries/${entry}.js`;
  return { module: esm, "module-sync": inFolder("joined"), require: inFolder("cjs"), default: esm };
}

export function writeExports() {
  const before = JSON.parse(readFileSync("package.json", "utf8"));
  // The order in package.json stays, and a new entry goes last.
  const listed = Object.keys(before.exports).map((subpath) => subpath.slice(2));
  const subpaths = [...new Set([...listed, ...ENTRIES])].filter(
    (entry) => entry !== "index" && ENTRIES.includes(entry),
  );
  const after = {
    ...before,
    exports: {
      ".": conditionsOf("index"),
      ...Object.fromEntries(subpaths.map((entry) => [`./${entry}`, conditionsOf(entry)])),
      "./package.json": "./package.json",
    },
    // For `moduleResolution: node10`, which does not read `exports`.
    typesVersions: { "*": Object.fromEntries(subpaths.map((entry) => [entry, [`./dist/cjs/entries/${entry}.d.ts`]])) },
  };
  if (JSON.stringify(after) === JSON.stringify(before)) return;
  if (process.env.CI) throw new Error("package.json does not match src/entries: run `npm run build` and commit it");
  writeFileSync("package.json", `${JSON.stringify(after, null, 2)}\n`);
}
