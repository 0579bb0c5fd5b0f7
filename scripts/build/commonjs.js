// dist/cjs, for tools that cannot load ES modules. The entries are built together, so they share one copy of each class.
import { appendFileSync, readFileSync, writeFileSync } from "node:fs";
import { posix, relative, resolve, sep } from "node:path";
import { build } from "rolldown";
import { declarationsOf, shareClasses, writeDeclarations } from "./declarations.js";
import { ENTRIES } from "./entries.js";
import { bundledPackages, licencesOf } from "./licences.js";

const FOLDER = "dist/cjs";
const TEXT_CODING = resolve("scripts/build/text-coding.js");
const INJECTED = Object.fromEntries(
  ["TextDecoder", "TextEncoder"].flatMap((name) =>
    [name, `globalThis.${name}`].map((use) => [use, [TEXT_CODING, name]]),
  ),
);
const manifestIn = (folder) => JSON.parse(readFileSync(`${folder}/package.json`, "utf8"));

// A dependency that is CommonJS itself stays a dependency. The others have to be bundled.
const REQUIRABLE = Object.keys(manifestIn(".").dependencies).filter(
  (name) => manifestIn(`node_modules/${name}`).type !== "module",
);

/** The kernel and the worker's script stay where the ES modules have them. Node itself starts a worker, not the tool. */
const originalLocations = {
  name: "original-locations",
  transform: {
    filter: { code: "import.meta.url" },
    handler(code, id) {
      const path = posix.join("../..", ...relative("dist", id).split(sep));
      const url = `require("node:url").pathToFileURL(require("node:path").join(__dirname, "${path}"))`;
      return code.replaceAll("import.meta.url", url);
    },
  },
};

export async function buildCommonJs() {
  const { output } = await build({
    input: Object.fromEntries(ENTRIES.map((entry) => [entry, `./dist/entries/${entry}.js`])),
    platform: "node",
    external: (id) => REQUIRABLE.some((name) => id === name || id.startsWith(`${name}/`)),
    plugins: [originalLocations],
    transform: { inject: INJECTED },
    output: {
      dir: FOLDER,
      format: "cjs",
      // As `require` of the ES modules has it: a default export is the property `default`.
      exports: "named",
      strict: true,
      dynamicImportInCjs: false,
      comments: { legal: true, annotation: false, jsdoc: false },
      // Both are one folder deep, which `originalLocations` relies on.
      entryFileNames: "entries/[name].js",
      chunkFileNames: "chunks/[name].js",
    },
  });
  writeFileSync(`${FOLDER}/package.json`, '{ "type": "commonjs", "sideEffects": false }\n');
  writeFileSync(`${FOLDER}/LICENSES`, licencesOf(bundledPackages(output)));
  const declarations = declarationsOf(ENTRIES);
  writeDeclarations(declarations, FOLDER);
  // attw does not follow `export *`, and would take the default for the only export.
  appendFileSync(`${FOLDER}/entries/uri-js.d.ts`, 'export { parse } from "../compat/uri-js.js";\n');
  shareClasses(declarations, FOLDER);
}
