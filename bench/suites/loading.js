import { fileURLToPath } from "node:url";
import { node, run } from "../support/processes.js";
import { alternate } from "../support/rounds.js";
import { row } from "../support/row.js";

/** The milliseconds that `require` takes in a new process. Node's own start would flatter the ratio, so it is left out. */
function loading(url) {
  const script = `const start = process.hrtime.bigint();
    require(${JSON.stringify(fileURLToPath(url))});
    const nanoseconds = process.hrtime.bigint() - start;
    require("node:fs").writeSync(3, String(nanoseconds));`;
  return () => Number(run(node("-e", script))) / 1e6;
}

export default function* () {
  const ours = loading(new URL("../../packages/uri-js/dist/index.js", import.meta.url));
  const times = alternate(21, ours, loading(import.meta.resolve("fast-uri")));
  yield row({ work: "loading the stand-in package", peer: "fast-uri", unit: "ms", ...times, atMost: 2 });
  for (const entry of ["urikit", "urikit/node"]) {
    const pair = alternate(11, loading(import.meta.resolve(entry)), loading(import.meta.resolve("whatwg-url")));
    yield row({ work: `loading ${entry}`, peer: "whatwg-url", unit: "ms", ...pair, asCost: true });
  }
}
