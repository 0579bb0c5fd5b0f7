import { readFileSync } from "node:fs";
import { join, posix } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../../", import.meta.url));
export const read = (path) => readFileSync(join(ROOT, path), "utf8");

const manifest = JSON.parse(read("package.json"));
export const COMMAND = join(ROOT, manifest.bin.urikit);

/** Each entry's specifier, with the path of its declarations. Those of the ES modules partly point to these. */
export const ENTRIES = Object.entries(manifest.exports)
  .filter(([, target]) => target.require)
  .map(([subpath, target]) => [
    posix.join(manifest.name, subpath),
    posix.normalize(target.require).replace(/js$/, "d.ts"),
  ]);
