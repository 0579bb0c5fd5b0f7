// Prefixes and escapes that several formats of log have in common.
import { COLOURED_SERVICE, DOCKER_TIME } from "./log-starts.js";

const RFC_5424 = String.raw`<\d{1,3}>1 (?:[^ ]{1,255} ){5}(?:-|\[[^\]]{1,999}\]) `;
/** Up to the colon after a syslog tag, or the bar after a service of Compose. */
const TAGGED = String.raw`[^"{]{1,256}?(?:\||[^:]:) `;
const PREFIX = new RegExp(`^(?:${RFC_5424}|${COLOURED_SERVICE}|${TAGGED})?(?:${DOCKER_TIME})?`);

/**
 * Where a line's entry starts. It skips the NULs of a file that was truncated while being written, the byte order mark
 * of concatenated files, and with `hasPrefix` the prefix of syslog or Docker.
 */
export function entryStart(text: string, hasPrefix = false): number {
  const start = Math.max(0, text.search(/[^\0\uFEFF]|$/));
  return start + ((hasPrefix && PREFIX.exec(text.slice(start))?.[0].length) || 0);
}

// biome-ignore format: a table
const ESCAPES: Readonly<Record<string, string>> = {
  '"': '"', "\\": "%5C", b: "%08", t: "%09", n: "%0A", v: "%0B", f: "%0C", r: "%0D",
};

/** Apache and nginx write a quote, a backslash, a control and each byte outside ASCII as a C string would. */
export function unescapeLogged(text: string): string {
  return text.replace(
    /\\(?:x[\dA-Fa-f]{2}|["\\btnvfr])/g,
    (written) => ESCAPES[written.slice(1)] ?? `%${written.slice(2).toUpperCase()}`,
  );
}

export function escapeLogged(text: string): string {
  return text.replace(/["\\]/g, "\\$&").replace(/[\0-\x1F]/g, encodeURIComponent);
}
