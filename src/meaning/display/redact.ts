import { type Identifier, tryTextOf } from "../../syntax/uri/identifier.js";
import { passwordsIn, type Span } from "./passwords.js";
import { secretValuesIn } from "./secret-params.js";

/** The escapes of "#", "%", "&", "/", ":", ";", "=", "?" and "@", which hide a URL inside another. */
const ESCAPED_DELIMITER = /%(?:2[356F]|3[ABDF]|40)/gi;
const MAX_NESTING = 2;

function secretsIn(text: string, depth: number): Span[] {
  const spans = [...passwordsIn(text), ...secretValuesIn(text)];
  /** Where each escape stands once it is decoded. */
  const places: number[] = [];
  const decoded = (depth < MAX_NESTING ? text : "").replace(ESCAPED_DELIMITER, (written, index: number) => {
    places.push(index - 2 * places.length);
    return decodeURIComponent(written);
  });
  if (places.length === 0) return spans;
  function offsetOf(index: number): number {
    let [low, high] = [0, places.length];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if ((places[middle] as number) < index) low = middle + 1;
      else high = middle;
    }
    return index + 2 * low;
  }
  return spans.concat(secretsIn(decoded, depth + 1).map(([start, end]): Span => [offsetOf(start), offsetOf(end)]));
}

/**
 * Stars out passwords and the values of secret parameters, in a URL of any scheme or in a line of a log. Every other
 * character keeps its place. It never throws, and where in doubt it hides.
 *
 * @example
 * redact("mongodb://app:s3cret@db1:27017,db2/main?authToken=abc&w=1"); // => "mongodb://app:******@db1:27017,db2/main?authToken=***&w=1"
 */
export function redact(input: Identifier): string {
  const text = tryTextOf(input) ?? "";
  let masked = "";
  for (const [start, end] of secretsIn(text, 0).sort(([a], [b]) => a - b)) {
    if (end > Math.max(start, masked.length)) masked = (masked + text.slice(masked.length, start)).padEnd(end, "*");
  }
  return masked + text.slice(masked.length);
}
