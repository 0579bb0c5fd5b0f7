import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { gunzipSync } from "node:zlib";

export const CORPUS = fileURLToPath(new URL("../../../shared/corpus", import.meta.url));

/** A copy in one piece. V8 keeps a slice as a view of its parent, two bytes a character if the parent is. */
export function flat(text) {
  return Buffer.from(text).toString();
}

export function readText(name) {
  const bytes = readFileSync(join(CORPUS, name));
  return (name.endsWith(".gz") ? gunzipSync(bytes) : bytes).toString();
}

/** The lines of these files. Empty ones stay, because an empty reference is a reference. */
export function readLines(...names) {
  return names.flatMap((name) => readText(name).replace(/\n$/, "").split("\n").map(flat));
}

export function webLists() {
  return readLines("web-crawl.txt", "web-doc-links.txt", "web-kasztp.txt.gz");
}

/** Each reference of the crawl, with the address of the page that it was found on. */
export function crawlReferences() {
  const bases = readLines("web-crawl.txt");
  return readLines("web-crawl-refs.txt").map((reference, line) => ({ reference, base: bases[line] }));
}

/** About `count` inputs, evenly spaced, for a peer that is too slow for the whole list. */
export function sample(inputs, count) {
  const step = Math.ceil(inputs.length / count);
  return inputs.filter((_, index) => index % step === 0);
}
