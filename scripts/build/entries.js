import { readdirSync } from "node:fs";
import { basename } from "node:path";

/** The one list of entries: each file of src/entries is an import path. "index" comes first. */
export const ENTRIES = readdirSync(new URL("../../src/entries", import.meta.url))
  .filter((file) => file.endsWith(".ts"))
  .map((file) => basename(file, ".ts"))
  .sort((a, b) => Number(b === "index") - Number(a === "index") || (a < b ? -1 : 1));
