// packages/uri-js: `urikit/uri-js` as one CommonJS file, with no dependencies.
import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { build } from "rolldown";
import { declarationsOf, writeDeclarations } from "./declarations.js";
import { bundledPackages } from "./licences.js";

const FOLDER = "packages/uri-js";
const ENTRY = "stand-in";

// attw does not follow `export *`, so one value is named too.
const DECLARATION = `import * as URI from "./index.js";
export * from "./types/entries/uri-js.js";
export { parse } from "./types/entries/uri-js.js";
export { URI as default, URI as fastUri };
`;

/** The entry without its default export, which is a frozen namespace. */
const namedExports = {
  name: "named-exports",
  resolveId: (id) => (id === ENTRY ? id : null),
  load: (id) => (id === ENTRY ? `export * from ${JSON.stringify(resolve("dist/entries/uri-js.js"))};` : null),
};

/** The sections of urikit's manual that are about the two packages. A link to any other part becomes its text. */
function manual() {
  const sections = readFileSync("docs/replace-a-package.md", "utf8")
    .split(/^(?=## )/m)
    .filter((section) => /^## .*(?:uri-js|fast-uri)/.test(section))
    .map((section) => section.replace(/\[([^\]\n]+)\]\((?!https?:|#[^)]*(?:uri-js|fast-uri))[^)\s]+\)/g, "$1"));
  const preface = "These sections are from urikit's manual. What they say of `urikit/uri-js` holds for this package.";
  return `# urikit-uri-js\n\n${preface}\n\n${sections.join("")}`;
}

export async function buildStandIn() {
  const { output } = await build({
    input: ENTRY,
    plugins: [namedExports],
    output: {
      file: `${FOLDER}/dist/index.js`,
      format: "cjs",
      // Plain assignments to `exports`: Node finds the names for `import`, and Ajv can add a property.
      exports: "named",
      esModule: false,
      generatedCode: { symbols: false },
      strict: true,
      // fast-uri is its own `default` and `fastUri`.
      footer: "exports.default = exports;\nexports.fastUri = exports;",
      minify: true,
    },
  });
  const strays = [...bundledPackages(output), ...output[0].imports];
  if (strays.length > 0) throw new Error(`${FOLDER} must hold only urikit's code, but needs ${strays.join(", ")}`);
  copyFileSync("LICENSE", `${FOLDER}/LICENSE`);
  writeFileSync(`${FOLDER}/dist/manual.md`, manual());
  writeDeclarations(declarationsOf(["uri-js"]), `${FOLDER}/dist/types`);
  writeFileSync(`${FOLDER}/dist/index.d.ts`, DECLARATION);
}
