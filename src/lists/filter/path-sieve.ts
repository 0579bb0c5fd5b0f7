// A sieve is a set of bits, one for each character that may follow the first slash of a path. A host's sieve rules out
// most rows without a search of that host's prefixes, which in a long list would miss the processor's cache.

const EVERY_BIT = -1;

/** The bit for the character after a slash. A shift counts modulo 32, so both cases of a letter get the same bit. */
function bitAfter(text: string, slash: number): number {
  return slash < 0 || slash + 1 === text.length ? EVERY_BIT : 1 << text.charCodeAt(slash + 1);
}

/** The sieve of a URI, or of the start of a URI. A URI's sieve shares a bit with the sieve of each of its prefixes. */
export function sieveOfUri(uri: string): number {
  const slashes = uri.indexOf("//");
  return bitAfter(uri, slashes < 0 ? -1 : uri.indexOf("/", slashes + 2));
}

/** The sieve of a prefix that starts right after the host. */
export function sieveOfPath(prefix: string): number {
  return bitAfter(prefix, prefix.startsWith("/") ? 0 : -1);
}
