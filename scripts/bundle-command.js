// Joins the command's modules into a few files. Node takes about half a millisecond to load each module, and `urikit parse`
// needs over a hundred. The library stays as tsc wrote it.
import { chmodSync, copyFileSync, rmSync, writeFileSync } from "node:fs";
import { isAbsolute } from "node:path";
import { build } from "rolldown";

const LIBRARY = /dist[\\/](?:syntax[\\/](?!charsets)|meaning[\\/](?!rules|sites|xpath)|api[\\/])/;
const PIPELINE =
  /dist[\\/](?:lists[\\/](?:pipeline|engine|keys[\\/]spec|jobs[\\/](?:dedupe|diff|filter|rewrite))|node[\\/](?:pass|watchdog|syntax))\.js/;
// A group takes in all that its modules import. A worker thread loads the first alone.
const groups = [
  { name: "shared", test: (id) => LIBRARY.test(id) || PIPELINE.test(id) },
  { name: "command", test: /dist[\\/]cli[\\/](?:rows|reporter|terminal|help)\.js/ },
];

// commander is the one dependency that every run loads, so it goes in too, with its licence beside it.
const common = { platform: "node", external: (id) => /^[@a-z]/.test(id) && id !== "commander" && !isAbsolute(id) };
// The command starts about a tenth sooner if Node never has to set up its loader of ES modules.
const output = { dir: "dist/bin", format: "cjs", strict: true, minify: true };

rmSync(output.dir, { recursive: true, force: true });
await build({
  ...common,
  input: {
    urikit: "./dist/cli/main.js",
    worker: "./dist/node/worker.js",
    "writer-worker": "./dist/node/parquet/writer-worker.js",
  },
  output: { ...output, codeSplitting: { groups } },
});
writeFileSync("dist/bin/package.json", '{ "type": "commonjs" }\n');
copyFileSync("dist/node/kernel.wasm", "dist/bin/kernel.wasm");
copyFileSync("node_modules/commander/LICENSE", "dist/bin/LICENSE-commander");
chmodSync("dist/bin/urikit.js", 0o755);
