import { matchEnd } from "../../syntax/core/text.js";
import { decodeReadable } from "../../syntax/percent/readable.js";
import type { Span } from "./passwords.js";

const NAME = /(?<=^|[\s?&;#,("'])([\w.%[\]-]{1,128})=/g;
/** These count anywhere in a name. */
const TELLING =
  /token|secret|passw|passphrase|signature|credential|assertion|authori[sz]ation|verifier|sess(?:ion)?id|(?:api|app|access|account|auth|private|license)key|samlre/;
/** These count only as a word of it, so that `keyword`, `author` and `design` do not. */
const WORDS = /^(?:keys?|pass|pwd?|psk|sig|sign|hmac|auth|bearer|jwt|otp|pin|session|sid|ticket|csrf|xsrf)$/;
/** After ";", as in JDBC and ODBC, a value ends at the next. Braces and quotes may hold it. */
const VALUE = /"[^"\n]{0,4096}"|'[^'\n]{0,4096}'|[^\s&"<>]*/y;
const VALUE_AFTER_SEMICOLON = /\{(?:[^}\n]|\}\}){0,256}\}|"[^"\n]{0,4096}"|'[^'\n]{0,4096}'|[^\s;"<>]*/y;

function isSecret(written: string): boolean {
  const name = decodeReadable(written);
  const words = name
    .replace(/(?<=[a-z])(?=[A-Z])/g, " ")
    .toLowerCase()
    .split(/[^a-z]/);
  // OAuth's authorization code; but a `country_code` is no secret.
  return TELLING.test(name.toLowerCase()) || words.some((word) => WORDS.test(word)) || /^code$/i.test(name);
}

/** The values of parameters whose names say that they are secret. */
export function* secretValuesIn(text: string): Generator<Span> {
  let done = 0;
  for (const { 0: written, 1: name = "", index } of text.includes("=") ? text.matchAll(NAME) : []) {
    if (index < done || !isSecret(name)) continue;
    const start = index + written.length;
    // HTML's "&amp;" is an "&".
    const isAfterSemicolon = text[index - 1] === ";" && !text.endsWith("&amp;", index);
    done = matchEnd(isAfterSemicolon ? VALUE_AFTER_SEMICOLON : VALUE, text, start);
    // What starts a fragment ends a query. But elsewhere, as in a database's URL, "#" may be part of the secret.
    const fragment = isAfterSemicolon || /pass|pw/i.test(name) ? -1 : text.slice(start, done).indexOf("#");
    if (fragment >= 0) done = start + fragment;
    yield [start, done];
  }
}
