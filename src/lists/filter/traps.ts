/** Heritrix's default for the depth of a path, and about the longest URL that browsers and sitemaps take. */
const MAX_SEGMENTS = 20;
const MAX_URL_LENGTH = 2048;

/** Whether a run of segments stands twice in a row. One segment must stand three times, as /2024/01/01 is a date. */
function repeats(segments: readonly string[]): boolean {
  for (let period = 1; 2 * period <= segments.length; period++) {
    let matched = 0;
    for (let index = period; index < segments.length; index++) {
      matched = segments[index] === segments[index - period] ? matched + 1 : 0;
      if (matched >= Math.max(2, period)) return true;
    }
  }
  return false;
}

/**
 * A quick test that saves splitting most paths. A repeat needs at least two segments that start like an earlier
 * segment.
 */
function mayRepeat(path: string): boolean {
  let starts = 0;
  let count = 0;
  let alike = 0;
  for (let at = 0; at >= 0; at = path.indexOf("/", at + 1)) {
    const start = at === 0 && path[0] !== "/" ? 0 : at + 1;
    const bit = 1 << (path.charCodeAt(start) & 31);
    if (starts & bit) alike++;
    starts |= bit;
    count++;
  }
  return alike >= 2 || count > MAX_SEGMENTS;
}

/** What marks a URL as a crawler trap, or "" if nothing does. */
export function trapIn(uri: string, path: string): string {
  if (uri.length > MAX_URL_LENGTH) return `it has over ${MAX_URL_LENGTH} characters`;
  if (!mayRepeat(path)) return "";
  const segments = path.split("/").filter(Boolean);
  if (segments.length > MAX_SEGMENTS) return `its path has over ${MAX_SEGMENTS} segments`;
  return repeats(segments) ? "its path repeats a run of segments" : "";
}
