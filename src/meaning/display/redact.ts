import { type Identifier, textOf } from "../../syntax/uri/identifier.js";
import { jsonSpansIn, jsonStringsIn } from "./json-strings.js";
import { passwordsIn, type Span } from "./passwords.js";
import { isSecretMember } from "./secret-names.js";
import { secretValuesIn } from "./secret-params.js";
import { ANY_SHAPE, shapedSecretsIn } from "./secret-shapes.js";

/** The escapes of "#", "%", "&", "/", ":", ";", "=", "?" and "@", which hide a URL inside another. */
const ESCAPED_DELIMITER = /%(?:2[356F]|3[ABDF]|40)/gi;
/** A secret that has no shape of its own stands by one of these. Most URLs have none. */
const MAY_MARK_SECRET = new RegExp(`[@="]|${ESCAPED_DELIMITER.source}`, "i");
const MAX_URL_NESTING = 2;
const JSON_ESCAPE = /\\(?:u[\da-f]{4}|.)/gi;
/** A log's message may be JSON itself, and may be shipped inside another record. */
const MAX_JSON_NESTING = 4;

interface Decoded {
  readonly text: string;
  /** Where a span of `text` was written. It covers whole escapes. */
  sourceOf(span: Span): Span;
}

/** Undoes escapes that each stand for one UTF-16 unit. */
function decoded(written: string, escapes: RegExp, decode: (escaped: string) => string): Decoded {
  /** For each escape, where it stands once it is decoded, and how much shorter the text is after it. */
  const places: number[] = [];
  const savings = [0];
  const text = written.replace(escapes, (escaped, index: number) => {
    const saved = savings.at(-1) as number;
    places.push(index - saved);
    savings.push(saved + escaped.length - 1);
    return decode(escaped);
  });
  function offsetOf(index: number): number {
    let low = 0;
    let high = places.length;
    while (low < high) {
      const middle = (low + high) >>> 1;
      if ((places[middle] as number) < index) low = middle + 1;
      else high = middle;
    }
    return index + (savings[low] as number);
  }
  return { text, sourceOf: ([start, end]) => [offsetOf(start), offsetOf(end)] };
}

function secretsInPlainText(text: string, depth = 0): Span[] {
  const spans = [...passwordsIn(text), ...secretValuesIn(text), ...shapedSecretsIn(text)];
  if (depth === MAX_URL_NESTING || !text.includes("%")) return spans;
  const inner = decoded(text, ESCAPED_DELIMITER, decodeURIComponent);
  return inner.text === text ? spans : spans.concat(secretsInPlainText(inner.text, depth + 1).map(inner.sourceOf));
}

/** Each string of JSON is decoded and searched by itself, so no star falls on a quote or on half an escape. */
function secretsIn(text: string, depth = 0): Span[] {
  const json = depth < MAX_JSON_NESTING ? jsonSpansIn(text) : [];
  const spans = secretsInPlainText(starred(text, json));
  for (const span of json) {
    for (const { start, end, name } of jsonStringsIn(text, span)) {
      if (name !== undefined && isSecretMember(name)) {
        spans.push([start, end]);
        continue;
      }
      const value = decoded(text.slice(start, end), JSON_ESCAPE, (escaped) => JSON.parse(`"${escaped}"`));
      for (const [from, to] of secretsIn(value.text, depth + 1).map(value.sourceOf))
        spans.push([start + from, start + to]);
    }
  }
  return spans;
}

function starred(text: string, spans: Span[]): string {
  let masked = "";
  for (const [start, end] of spans.sort(([a], [b]) => a - b)) {
    if (end > Math.max(start, masked.length)) masked = (masked + text.slice(masked.length, start)).padEnd(end, "*");
  }
  return masked + text.slice(masked.length);
}

/**
 * Stars out passwords and the values of secret parameters, in a URL of any scheme or in a line of a log. Every other
 * character keeps its place, JSON stays JSON, and where in doubt it hides. It throws only for what is no text or URL.
 *
 * A user without a password is hidden under http(s), ws(s), redis and nats, where it is a token, but not in
 * `ssh://git@example.com/`. A name that only describes a secret, such as `token_type`, keeps its value.
 * `https://u:12/ab@host` stays, since every client reads a port and a path there.
 *
 * @example
 * redact("mongodb://app:s3cret@db1:27017,db2/main?authToken=abc&w=1"); // => "mongodb://app:******@db1:27017,db2/main?authToken=***&w=1"
 */
export function redact(input: Identifier): string {
  const text = textOf(input);
  return MAY_MARK_SECRET.test(text) || ANY_SHAPE.test(text) ? starred(text, secretsIn(text)) : text;
}
