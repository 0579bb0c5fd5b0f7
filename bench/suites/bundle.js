import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { build } from "rolldown";
import { row } from "../support/row.js";

const LIMIT_BYTES = 6000;

export default async function* () {
  const source = `export { parse, resolve } from ${JSON.stringify(fileURLToPath(import.meta.resolve("urikit/rfc")))};`;
  const entry = {
    name: "entry",
    resolveId: (id) => (id === "entry" ? id : null),
    load: (id) => (id === "entry" ? source : null),
  };
  const { output } = await build({ input: "entry", plugins: [entry], write: false, output: { minify: true } });
  yield row({
    work: "parse and resolve of urikit/rfc, minified and gzipped",
    peer: "6 kB",
    unit: "B",
    ours: gzipSync(output[0].code, { level: 9 }).length,
    theirs: LIMIT_BYTES,
    atMost: 1,
  });
}
