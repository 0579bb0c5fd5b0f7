import type { Field } from "./field.js";
import { escapeValue, refuseValue } from "./write.js";

/** The decoded segments of a hierarchical path, given without its leading slash, once dot segments are removed. */
export function readSegments(path: Field): string[] {
  const segments: string[] = [];
  const written = path.split("/");
  for (const [index, field] of written.entries()) {
    const segment = field.octets("segments");
    if (segment === "..") segments.pop();
    if (segment !== "." && segment !== "..") segments.push(segment);
    else if (index === written.length - 1) segments.push("");
  }
  return segments;
}

/** No escape helps here: "%2E%2E" climbs too (RFC 3986 §6.2.2.2). */
export function refuseDotSegments(name: string, segments: readonly string[]): void {
  if (segments.includes(".") || segments.includes("..")) refuseValue(name, 'cannot hold "." or ".."');
}

export function writeSegments(segments: readonly string[]): string {
  refuseDotSegments("segments", segments);
  return segments.map((segment) => `/${escapeValue(segment)}`).join("");
}
