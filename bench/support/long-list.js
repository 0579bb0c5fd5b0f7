import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { webLists } from "./corpus.js";

const PATH_START = /^[^/]*\/\/[^/?#]*\//;
const DISTINCT_SHARE = 0.75;
/** A prime, so that stepping by it visits every line once. */
const STRIDE = 104_729;

/**
 * `count` URLs, made from the 63,000 of the web lists. Copy N of the lists has the segment `N/` put at the start of
 * each path, which keeps real hosts, paths and queries, and keeps each URL as normal or as messy as it was. Three
 * quarters of the lines are made so, and the rest repeat them. The order is scattered, and the same on every run.
 */
export function longList(count) {
  const urls = webLists();
  return Array.from({ length: count }, (_, line) => {
    const index = ((line * STRIDE) % count) % Math.ceil(count * DISTINCT_SHARE);
    const copy = Math.floor(index / urls.length);
    return urls[index % urls.length].replace(PATH_START, (start) => `${start}${copy}/`);
  });
}

/** Writes lines to a file that lasts until the suite ends, and returns its path. */
export function temporaryList(lines) {
  const folder = mkdtempSync(join(tmpdir(), "urikit-bench-"));
  process.on("exit", () => rmSync(folder, { recursive: true }));
  const file = join(folder, "list.txt");
  writeFileSync(file, `${lines.join("\n")}\n`);
  return file;
}
