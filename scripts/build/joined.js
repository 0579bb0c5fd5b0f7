// dist/joined, which Node loads. Node takes about half a millisecond for each module, and `urikit/node` has hundreds.
// Bundlers get the single modules, of which they can leave out more.
import { isAbsolute } from "node:path";
import { build } from "rolldown";
import { ENTRY_MODULES, FILE_NAMES, locatedInCommand } from "./entries.js";

/** The entries are built together, so they share one copy of each class. */
export async function buildJoined() {
  await build({
    input: ENTRY_MODULES,
    platform: "node",
    external: (id) => /^[@a-z]/.test(id) && !isAbsolute(id),
    plugins: [locatedInCommand((path) => `new URL("${path}", import.meta.url)`)],
    output: { dir: "dist/joined", comments: { legal: true, annotation: false, jsdoc: false }, ...FILE_NAMES },
  });
}
