// Joins the command's modules into a few files. Node takes about half a millisecond to load each module, and `urikit parse`
// needs over a hundred. The library stays as tsc wrote it.
import { chmodSync, rmSync } from "node:fs";
import { isAbsolute } from "node:path";
import { build } from "rolldown";

const LIBRARY = /dist[\\/](?:core|percent|path|host|uri|rfc|idna|whatwg|schemes|standards|normalize|display|check|api)[\\/]/;
const CONVENTIONS = /dist[\\/]cli[\\/](?:run|flags)\.js/;

const common = { platform: "node", external: (id) => /^[@a-z]/.test(id) && !isAbsolute(id) };
const output = { dir: "dist/bin", comments: false };

rmSync(output.dir, { recursive: true, force: true });
await build([
  {
    ...common,
    input: { urikit: "./dist/cli/main.js" },
    output: { ...output, codeSplitting: { groups: [{ name: "shared", test: (id) => LIBRARY.test(id) || CONVENTIONS.test(id) }] } },
  },
  // On its own, so that the thread does not load the library.
  { ...common, input: "./dist/cli/input/sieve-thread.js", output },
]);
chmodSync("dist/bin/urikit.js", 0o755);
