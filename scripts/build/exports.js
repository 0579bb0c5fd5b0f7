// Keeps `exports` and `typesVersions` in package.json in step with src/entries.
import { readFileSync, writeFileSync } from "node:fs";
import { ENTRIES } from "./entries.js";

/** The first match wins. Node matches "module-sync" and bundlers "module", even for `require`, so each gets one copy. */
function conditionsOf(entry) {
  const esm = `./dist/entries/${entry}.js`;
  return { "module-sync": esm, module: esm, require: `./dist/cjs/entries/${entry}.js`, default: esm };
}

export function writeExports() {
  const before = JSON.parse(readFileSync("package.json", "utf8"));
  const subpaths = ENTRIES.filter((entry) => entry !== "index");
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
