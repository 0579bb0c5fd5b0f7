import { existsSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { gunzipSync } from "node:zlib";
import { describe, it } from "vitest";

// Outside test data is not part of the repository. It lies beside the checkout.
const SHARED = new URL("../../../shared/", import.meta.url);

/** The location of a file of ../shared. */
export function sharedPath(path) {
  return fileURLToPath(new URL(path, SHARED));
}

/**
 * `describe` for a suite that reads ../shared. Without that folder `fn` is never called, so it may read files as it
 * declares its tests; the suite then shows as skipped, or as failed if CI is set.
 */
export function describeShared(name, fn) {
  if (existsSync(SHARED)) return describe(name, fn);
  return describe(name, () => {
    it.skipIf(!process.env.CI)("needs ../shared", () => {
      throw new Error(`${sharedPath(".")} is missing, and CI must run every suite`);
    });
  });
}

/** The text of a file of ../shared, unpacked if its name ends in ".gz". */
export function readText(path) {
  const bytes = readFileSync(sharedPath(path));
  return (path.endsWith(".gz") ? gunzipSync(bytes) : bytes).toString("utf8");
}

export function readJson(path) {
  return JSON.parse(readText(path));
}

/** The lines that are not empty. */
export function readLines(path) {
  return readText(path).split(/\r?\n/).filter(Boolean);
}

/** The records of a web-platform-tests file, in which a bare string is a comment. */
export function readWpt(name) {
  return readJson(`conformance/wpt/${name}`).filter((record) => typeof record !== "string");
}
