// dist/cjs, for tools that cannot load ES modules. The entries are built together, so they share one copy of each class.
import { appendFileSync, readFileSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { build } from "rolldown";
import { declarationsOf, shareClasses, writeDeclarations } from "./declarations.js";
import { ENTRIES, ENTRY_MODULES, FILE_NAMES, locatedInCommand } from "./entries.js";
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

const urlOf = (path) => `require("node:url").pathToFileURL(require("node:path").join(__dirname, "${path}"))`;

export async function buildCommonJs() {
  const { output } = await build({
    input: ENTRY_MODULES,
    platform: "node",
    external: (id) => REQUIRABLE.some((name) => id === name || id.startsWith(`${name}/`)),
    plugins: [locatedInCommand(urlOf)],
    transform: { inject: INJECTED },
    output: {
      dir: FOLDER,
      format: "cjs",
      // As `require` of the ES modules has it: a default export is the property `default`.
      exports: "named",
      strict: true,
      dynamicImportInCjs: false,
      comments: { legal: true, annotation: false, jsdoc: false },
      ...FILE_NAMES,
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
