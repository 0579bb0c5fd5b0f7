// Hosts, sites and prefixes, indexed by name, so that a look-up costs the same however many there are.
import { siteOf } from "../../meaning/sites/site.js";
import { surt } from "../../meaning/sites/surt.js";
import { orUndefined } from "../../syntax/core/error.js";
import { matcherOf } from "../../syntax/core/glob.js";
import { toUnicode } from "../../syntax/idna/uts46.js";
import { byHost } from "../keys/by-host.js";
import { HostTree, type TreeData } from "./host-tree.js";
import { sieveOfPath, sieveOfUri } from "./path-sieve.js";
import { plainHost } from "./plain-host.js";
import { pathStartIn, type ScopeEntry } from "./scope-entries.js";

/** A scope as plain data. */
export interface Scope {
  readonly tree: TreeData;
  readonly globs: readonly string[];
}

/** The bits of a name's value. */
const MARKS = { host: 1, site: 2, subdomains: 4 };
const LANES = { prefix: 0, path: 1, exact: 2, surt: 3 } as const;
/** No URI contains a line feed, so a prefix that ends with this can only match a whole URI. */
const END = "\n";

export function scopeOf(batches: Iterable<readonly (readonly ScopeEntry[])[]>): Scope {
  const tree = new HostTree();
  const globs: string[] = [];

  function add(entry: ScopeEntry): void {
    if (entry.kind === "glob") return void globs.push(entry.name);
    const node = tree.addName(entry.name);
    if ("text" in entry) {
      const { kind, text } = entry;
      tree.addPrefix(node, LANES[kind], kind === "exact" ? text + END : text, 1);
      tree.widenSieve(node, kind === "path" ? sieveOfPath(text) : sieveOfUri(text));
    } else tree.setValue(node, tree.valueAt(node) | MARKS[entry.kind]);
  }

  for (const batch of batches) for (const entries of batch) entries.forEach(add);
  return { tree: tree.data, globs };
}

/** Gives a test of whether a normal form, as a strict URI, is within a scope. */
export function scopeTestOf({ tree: data, globs }: Scope): (uri: string) => boolean {
  const tree = new HostTree(data);
  const matchesGlob = globs.length === 0 ? undefined : matcherOf(globs);
  const surts = tree.namesOf("").find(({ node }) => tree.hasPrefixes(node, LANES.surt))?.node;

  /** How much of a host is within the scope: all, nothing, or what starts with the prefixes of a node. */
  const partOf = byHost((written): boolean | { host: string; node: number; sieve: number } => {
    const host = plainHost(written);
    let own: number | undefined;
    for (const { node, start } of tree.namesOf(host)) {
      const marks = tree.valueAt(node);
      if (marks & (start === 0 ? MARKS.host | MARKS.site : MARKS.subdomains)) return true;
      if (marks & MARKS.site && siteOf(host) === host.slice(start)) return true;
      if (start === 0) own = node;
    }
    if (matchesGlob && host !== "" && (matchesGlob(host) || (host.includes("xn--") && matchesGlob(toUnicode(host)))))
      return true;
    return own !== undefined && { host, node: own, sieve: tree.sieveAt(own) };
  });

  function hasPrefixOf(uri: string, host: string, node: number): boolean {
    if (tree.prefixAt(node, LANES.prefix, uri) !== 0) return true;
    const start = tree.hasPrefixes(node, LANES.path) ? pathStartIn(uri, host) : -1;
    if (start >= 0 && tree.prefixAt(node, LANES.path, uri, start) !== 0) return true;
    return tree.hasPrefixes(node, LANES.exact) && tree.prefixAt(node, LANES.exact, uri + END) !== 0;
  }

  return (uri) => {
    const part = partOf(uri);
    if (part === true) return true;
    if (part !== false && part.sieve & sieveOfUri(uri) && hasPrefixOf(uri, part.host, part.node)) return true;
    return surts !== undefined && tree.prefixAt(surts, LANES.surt, orUndefined(() => surt(uri)) ?? uri) !== 0;
  };
}
