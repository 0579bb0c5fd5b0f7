import type { HostPattern } from "./host-index.js";

const DOT = 0x2e;
const step = (hash: number, code: number): number => Math.imul(hash ^ code, 0x01000193);

/** From the end, so that the hashes of a host's parents come on the way. */
function hashOf(text: string): number {
  let hash = 1;
  for (let index = text.length - 1; index >= 0; index--) hash = step(hash, text.charCodeAt(index));
  return hash;
}

/** Whether a sieve can hold a pattern: a host, or all hosts below one. */
export function isSievable(pattern: HostPattern): pattern is string {
  return typeof pattern === "string" && !pattern.includes("*", pattern.startsWith("*.") ? 1 : 0);
}

/**
 * Numbers filed under the hashes of hosts. It finds all that a `HostIndex` would, and seldom one more. Among 100,000
 * hosts that is quicker, since it makes no strings and reads few places in memory.
 */
export class HostSieve {
  readonly #shift: number;
  /** For each bucket, where its last entry ends. */
  readonly #buckets: Int32Array;
  /** Three numbers each: a hash, a position, and where the entry before it in its bucket ends. */
  readonly #entries: Int32Array;
  readonly #hasParents: boolean;

  constructor(filed: readonly (readonly [pattern: string, position: number])[]) {
    this.#shift = Math.clz32(2 * filed.length + 1);
    this.#buckets = new Int32Array(2 ** (32 - this.#shift));
    this.#entries = new Int32Array(3 * filed.length);
    this.#hasParents = filed.some(([pattern]) => pattern.startsWith("*"));
    for (const [index, [pattern, position]] of filed.entries()) {
      // "*.example.com" is filed with its dot, and so apart from "example.com".
      const hash = hashOf(pattern.replace(/^\*/, ""));
      const bucket = this.#bucketOf(hash);
      this.#entries.set([hash, position, this.#buckets[bucket] as number], 3 * index);
      this.#buckets[bucket] = 3 * (index + 1);
    }
  }

  /** Whether `test` holds for a position that is filed under the host of a URL that `isNormalUrl` accepts. */
  some(url: string, test: (position: number, url: string) => boolean): boolean {
    const start = url[4] === "s" ? "https://".length : "http://".length;
    let hash = 1;
    for (let index = url.indexOf("/", start) - 1; index >= start; index--) {
      const code = url.charCodeAt(index);
      hash = step(hash, code);
      if (index > start && !(code === DOT && this.#hasParents)) continue;
      const entries = this.#entries;
      for (let end = this.#buckets[this.#bucketOf(hash)] as number; end > 0; end = entries[end - 1] as number)
        if (entries[end - 3] === hash && test(entries[end - 2] as number, url)) return true;
    }
    return false;
  }

  #bucketOf(hash: number): number {
    return Math.imul(hash, 0x9e3779b1) >>> this.#shift;
  }
}
