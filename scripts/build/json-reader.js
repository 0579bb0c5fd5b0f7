// Joins stream-json's tokenizer to our reader of JSON. As a dependency it also loads a decoder that we never call, whose
// import of node:string_decoder stops webpack from bundling `urikit/lists` for a browser.
import { writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { build } from "rolldown";
import { bundledPackages, licencesOf } from "./licences.js";

const FILE = resolve("dist/lists/formats/json.js");

const withoutDecoder = {
  name: "without-decoder",
  load: { filter: { id: /fixUtf8Stream\.js$/ }, handler: () => "export default undefined;" },
};

export async function buildJsonReader() {
  const { output } = await build({
    input: FILE,
    external: (id, importer) => importer === FILE && id.startsWith("."),
    plugins: [withoutDecoder],
    output: { file: FILE, comments: { legal: true, annotation: true, jsdoc: false } },
  });
  writeFileSync("dist/LICENSES", licencesOf(bundledPackages(output)));
}
