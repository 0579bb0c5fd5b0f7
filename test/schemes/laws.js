import { ok } from "node:assert";
import { equivalent, isValid } from "urikit";
import { attempt } from "../support/outcomes.js";
import { schemes } from "./examples.js";

/** The scheme object for an identifier, with the fields that it reads. Null if it has none, or refuses. */
export function readingOf(text) {
  const { scheme: name } = attempt(() => schemes.parseScheme(text)) ?? {};
  const scheme = Object.hasOwn(schemes, name ?? "") ? schemes[name] : null;
  const fields = scheme && attempt(() => scheme.parse(text));
  return fields && { scheme, fields };
}

/** `format(parse(text))` is equivalent to `text`, if `equivalent` can read that at all. */
export function holdsRoundTrip(text) {
  const reading = readingOf(text);
  if (reading === null) return;
  const written = reading.scheme.format(reading.fields);
  // To the URL Standard a bare backslash is a slash in these schemes, and to their RFCs' readers it is data.
  if (/^(?:https?|wss?|ftp)$/.test(reading.fields.scheme) && /^[^?#]*\\/.test(text)) return;
  // A drive with a bar that shows only once dot segments are removed, or its letter is decoded.
  if (reading.fields.drive === null && /^[a-z]\|$/i.test(reading.fields.segments[0]) && text.includes("|")) return;
  // A stray "%" keeps the escape after it from being decoded in a normal form, and "%25" does not.
  if (/%[\da-f]?%/i.test(text.replace(/[\t\n\r]/g, ""))) return;
  // RFC 9110 §4.2.4: http userinfo is never written.
  const kept = text.replace(/^(https?:\/\/)[^/?#]*@/i, "$1");
  if (isValid(text, { standard: "auto" })) ok(equivalent(kept, written), `${JSON.stringify(text)} became ${written}`);
}

/** The fields that no client sends decoded in a line or a header. Every other field must be free of CR, LF and NUL. */
const NOT_SENT = {
  http: ["segments", "fragment"],
  https: ["segments", "fragment"],
  file: ["segments"],
  mailto: ["body"],
  xmpp: ["params", "fragment"],
  ed2k: ["name", "options"],
  magnet: ["name"],
  urn: ["nss", "r", "q", "f"],
  pack: ["packageUri", "partName", "fragment"],
  geo: ["params"],
  data: ["bytes"],
};

const stringsIn = (value) =>
  typeof value === "string" ? [value] : Object.values(value ?? {}).flatMap((item) => stringsIn(item));

export function holdsNoBreak(text) {
  const { fields = {} } = readingOf(text) ?? {};
  for (const [name, value] of Object.entries(fields)) {
    // `written` is the input itself.
    if (name === "written" || NOT_SENT[fields.scheme]?.includes(name)) continue;
    // RFC 4516 §2.1 allows a NUL in an extension, and RFC 4266 §2.9 the lines of a form.
    const isForm = name === "gopherPlus" && value?.startsWith("+\t1\r\n+-1\r\n");
    const forbidden = name === "extensions" ? /[\r\n]/ : isForm ? /\0/ : /[\0\r\n]/;
    ok(!stringsIn(value).some((item) => forbidden.test(item)), `${name} of ${JSON.stringify(text)}`);
  }
}
