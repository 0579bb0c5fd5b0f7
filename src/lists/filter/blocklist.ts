// Blocklists, indexed by name, so that a look-up costs the same however long they are.
import { split } from "../../syntax/uri/split.js";
import { ListError } from "../error.js";
import { byHost } from "../keys/by-host.js";
import type { Note } from "../list.js";
import { HostTree, type Name, type TreeData } from "./host-tree.js";
import { blockLineOf, isAdblockList, type Listing, pathOnIn } from "./listings.js";
import { sieveOfPath, sieveOfUri } from "./path-sieve.js";
import { plainHost } from "./plain-host.js";
import { batchesOf, type NamedText, Omissions } from "./texts.js";

/**
 * Blocklists as plain data. A tree's values are the entries' line numbers, counted through all the files as if joined.
 */
export interface Blocklist {
  readonly blocked: TreeData;
  readonly exceptions: TreeData;
  readonly important: TreeData;
  readonly files: readonly { readonly name: string; readonly linesBefore: number }[];
}

const LANES = { host: 0, below: 1, caseless: 2 } as const;

function add(tree: HostTree, { name, prefix, reach = "below" }: Listing, line: number): void {
  const node = tree.addName(name);
  if (prefix !== undefined) {
    tree.addPrefix(node, LANES[reach], prefix, line);
    tree.widenSieve(node, sieveOfPath(prefix));
  } else if (tree.valueAt(node) === 0) tree.setValue(node, line);
}

/** Passes each entry of a file to `take`, reports the lines that are left out, and returns the number of lines. */
function readFile(
  { name = "<block>", text }: NamedText,
  take: (listing: Listing, line: number) => void,
  onNote: ((note: Note) => void) | undefined,
): number {
  if (text.trimStart().startsWith("<"))
    throw new ListError(
      "unreadable",
      `${name}: this is an HTML or XML page, not a blocklist; a download may have failed`,
    );
  const isAdblock = isAdblockList(text);
  const omissions = new Omissions();
  let isEmpty = true;
  let line = 0;
  for (const { lines } of batchesOf(text)) {
    for (const written of lines) {
      const listings = blockLineOf(written, isAdblock);
      line++;
      if (typeof listings === "string") omissions.add(listings, line);
      else for (const listing of listings) take(listing, line);
      isEmpty &&= typeof listings === "string" || listings.length === 0;
    }
  }
  const notes = omissions.notes(name, "entries-left-out");
  const [first] = notes;
  if (isEmpty && first)
    throw new ListError("unreadable", `${name}:${first.line}:1: no line is an entry of a blocklist: ${first.message}`);
  if (isEmpty) onNote?.({ file: name, line: 1, column: 1, code: "no-entries", message: "this list blocks nothing" });
  for (const note of notes) onNote?.(note);
  return line;
}

export function blocklistOf(texts: readonly NamedText[], onNote?: (note: Note) => void): Blocklist {
  const blocked = new HostTree();
  const exceptions = new HostTree();
  const important = new HostTree();
  const files: { name: string; linesBefore: number }[] = [];
  let linesBefore = 0;

  function take(listing: Listing, line: number): void {
    add(listing.force === "exception" ? exceptions : blocked, listing, linesBefore + line);
    if (listing.force === "important") add(important, listing, linesBefore + line);
  }

  for (const text of texts) {
    files.push({ name: text.name ?? "<block>", linesBefore });
    linesBefore += readFile(text, take, onNote);
  }
  return { blocked: blocked.data, exceptions: exceptions.data, important: important.data, files };
}

/** Returns a function that gives the line of an entry that covers a URI, or 0 if no entry does. */
function finderIn(data: TreeData): (uri: string) => number {
  const tree = new HostTree(data);

  /**
   * For a host: the line that covers all of it; or 0 if it is not listed; or else its listed names, which have
   * prefixes.
   */
  const partOf = byHost((host): number | { names: Name[]; sieve: number } => {
    const names = tree.namesOf(plainHost(host));
    const whole = names.find(({ node }) => tree.valueAt(node) !== 0);
    if (whole) return tree.valueAt(whole.node);
    return names.length === 0 ? 0 : { names, sieve: names.reduce((sieve, { node }) => sieve | tree.sieveAt(node), 0) };
  });

  function lineOfPrefix(names: readonly Name[], text: string): number {
    let lowerCase: string | undefined;
    for (const { node, start } of names) {
      let line = (start === 0 && tree.prefixAt(node, LANES.host, text)) || tree.prefixAt(node, LANES.below, text);
      if (line === 0 && tree.hasPrefixes(node, LANES.caseless)) {
        lowerCase ??= text.toLowerCase();
        line = tree.prefixAt(node, LANES.caseless, lowerCase);
      }
      if (line !== 0) return line;
    }
    return 0;
  }

  return (uri) => {
    const part = partOf(uri);
    if (typeof part === "number") return part;
    if ((part.sieve & sieveOfUri(uri)) === 0) return 0;
    const path = pathOnIn(uri);
    const hasPort = uri.lastIndexOf(":", uri.length - path.length - 1) > uri.indexOf(":");
    const line = lineOfPrefix(part.names, path || "/");
    return line === 0 && hasPort ? lineOfPrefix(part.names, `:${split(uri).port}${path || "/"}`) : line;
  };
}

/** Returns a function that gives the file and line that block a normal form, or "" if nothing blocks it. */
export function blockTestOf({ blocked, exceptions, important, files }: Blocklist): (uri: string) => string {
  const findBlocked = finderIn(blocked);
  const findException = finderIn(exceptions);
  const findImportant = finderIn(important);
  const hasExceptions = exceptions.nodeCount > 1;
  return (uri) => {
    let line = findBlocked(uri);
    if (line !== 0 && hasExceptions && findException(uri) !== 0) line = findImportant(uri);
    const file = line === 0 ? undefined : files.findLast(({ linesBefore }) => linesBefore < line);
    return file ? `${file.name}:${line - file.linesBefore}` : "";
  };
}
