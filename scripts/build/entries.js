import { readdirSync } from "node:fs";
import { basename } from "node:path";

/** The one list of entries: each file of src/entries is an import path. "index" comes first. */
export const ENTRIES = readdirSync(new URL("../../src/entries", import.meta.url))
  .filter((file) => file.endsWith(".ts"))
  .map((file) => basename(file, ".ts"))
  .sort((a, b) => Number(b === "index") - Number(a === "index") || (a < b ? -1 : 1));

export const ENTRY_MODULES = Object.fromEntries(ENTRIES.map((entry) => [entry, `./dist/entries/${entry}.js`]));

/** Both are one folder deep, which `locatedInCommand` relies on. */
export const FILE_NAMES = { entryFileNames: "entries/[name].js", chunkFileNames: "chunks/[name].js" };

/**
 * A plug-in under which the kernel and the workers' scripts are those of the command, which start soonest. `urlOf` gives
 * the code for the URL of a relative path.
 */
export function locatedInCommand(urlOf) {
  const handler = (code) => code.replaceAll("import.meta.url", urlOf("../../bin/urikit.js"));
  return { name: "located-in-command", transform: { filter: { code: "import.meta.url" }, handler } };
}
