// A name with a dot, localhost or an IP literal, perhaps with a port. "N/A" and "tel:112" are none of these.
const HOST_FIRST = /^(?:[^\s:/?#@.]+\.[^\s:/?#@]+|localhost|\[[\da-f:.]+\])(?::\d+)?(?:[/?#]|$)/i;

export function startsWithHost(text: string): boolean {
  return HOST_FIRST.test(text);
}

/** What a default scheme puts before `text`: nothing, unless it starts with a host. */
export function prefixFor(text: string, scheme: string | undefined): string {
  if (scheme === undefined) return "";
  if (text.startsWith("//")) return `${scheme}:`;
  return startsWithHost(text) ? `${scheme}://` : "";
}
