import { matcherOf } from "../../syntax/core/glob.js";
import { parseHost } from "../../syntax/whatwg/host.js";

/** A host in which `*` stands for any text, or any host that has a certain label. */
export type HostPattern = string | { readonly label: string };

const ANY_HOST = "*";
const NONE: readonly number[] = [];

/** A host in the URL Standard's spelling and without a last dot, or null if it has no such spelling. */
export function asciiHost(host: string): string | null {
  // Lower-case letters at the end leave no doubt, and nearly every host has them.
  return /^[a-z\d.-]*[g-wyz]$/.test(host) ? host : (parseHost(host, false)?.replace(/\.$/, "") ?? null);
}

/** The URL Standard allows commas and quotes in a host, but in a pattern they are a slip that would match nothing. */
export function isHostPattern(host: string): boolean {
  return /^(?:[\w*-][\w*.-]*|\[.*)$/.test(host);
}

/** The dot before the longest parent of at most `length` characters. To look up every parent would be quadratic. */
export function firstDotWithin(host: string, length: number): number {
  return host.indexOf(".", host.length - length - 1);
}

function union(a: readonly number[], b: readonly number[] = NONE): readonly number[] {
  if (a.length === 0 || b.length === 0) return a.length === 0 ? b : a;
  return [...new Set([...a, ...b])].sort((x, y) => x - y);
}

function file(map: Map<string, number[]>, name: string, position: number): void {
  const positions = map.get(name);
  if (positions === undefined) map.set(name, [position]);
  else if (positions.at(-1) !== position) positions.push(position);
}

/** Numbers filed under host patterns. A look-up costs the same however many there are, but for a `*` inside a name. */
export class HostIndex {
  readonly #hosts = new Map<string, number[]>();
  readonly #parents = new Map<string, number[]>();
  readonly #labels = new Map<string, number[]>();
  readonly #globs: [matches: (host: string) => boolean, position: number][] = [];
  #longest = 0;
  #last: { host: string; positions: readonly number[] } | undefined;

  /** Positions must come in order. */
  add(pattern: HostPattern, position: number): void {
    this.#last = undefined;
    if (typeof pattern === "string") this.#longest = Math.max(this.#longest, pattern.length);
    if (typeof pattern !== "string") file(this.#labels, pattern.label, position);
    else if (pattern === ANY_HOST || !pattern.includes("*")) file(this.#hosts, pattern, position);
    else if (pattern.startsWith("*.") && !pattern.includes("*", 1)) file(this.#parents, pattern.slice(2), position);
    else this.#globs.push([matcherOf([pattern]), position]);
  }

  /** In order. The host is as `asciiHost` gives it. Each rule asks about a URL's host, so the last answer is kept. */
  positionsOf(host: string): readonly number[] {
    if (host !== this.#last?.host) this.#last = { host, positions: this.#find(host) };
    return this.#last.positions;
  }

  #find(host: string): readonly number[] {
    let found = union(this.#hosts.get(ANY_HOST) ?? NONE, this.#hosts.get(host));
    if (this.#parents.size > 0) {
      for (let dot = firstDotWithin(host, this.#longest); dot >= 0; dot = host.indexOf(".", dot + 1))
        found = union(found, this.#parents.get(host.slice(dot + 1)));
    }
    if (this.#labels.size > 0) for (const label of host.split(".")) found = union(found, this.#labels.get(label));
    for (const [matches, position] of this.#globs) if (matches(host)) found = union(found, [position]);
    return found;
  }
}
