import { trimEnd } from "../../syntax/core/text.js";
import type { Span } from "./passwords.js";
import { isSecretName } from "./secret-names.js";

/** A match starts only where a word does, so that none is read twice. */
const NAME = /(?<![\w.%[\]-])([\w.%[\]-]+)(?:=| = ?)/g;
// What ends a value. A pattern for the value itself would overflow the stack on a long one.
const IN_QUERY = /[\s&#"<>]/g;
/** After ";", as in JDBC and ODBC, a value ends at the next. */
const IN_LIST = /[\s;"<>]/g;
/** But Java's `;jsessionid=` stands in a path. */
const IN_PATH = /[\s;?#"<>]/g;
// People choose passwords and paste them unescaped, so a delimiter ends one only where it looks like a delimiter.
const PASSWORD_IN_QUERY = /\s|["<>](?!\w)|&(?=[\w.%;[\]-]{1,128}=)/g;
const PASSWORD_IN_LIST = /[\n\r;]|"(?!\w)/g;

function searchFrom(ending: RegExp, text: string, start: number): number {
  ending.lastIndex = start;
  return ending.exec(text)?.index ?? text.length;
}

/** After `closer`, unless it is doubled or escaped; or the end of a line that is cut off. */
function closedAt(closer: string, text: string, start: number): number {
  let at = start;
  for (; at < text.length && text[at] !== "\n"; at++) {
    const pair = text.slice(at, at + 2);
    if (pair === closer + closer || (pair === `\\${closer}` && closer !== "}")) at++;
    else if (text.startsWith(closer, at)) return at + closer.length;
  }
  return at;
}

function valueEnd(text: string, start: number, name: string, isInList: boolean): number {
  const isPassword = /pass|pw/i.test(name);
  // A quoted message escapes its quotes. One before a space or a comma closes the text around an empty value.
  const [quote] = (isPassword ? /^\\?["']/ : /^\\?["'](?=[^\s,])/).exec(text.slice(start, start + 3)) ?? [];
  if (quote !== undefined) return closedAt(quote, text, start + quote.length);
  // ODBC's braces
  const from = text[start] === "{" ? closedAt("}", text, start) : start;
  if (isPassword) return searchFrom(isInList ? PASSWORD_IN_LIST : PASSWORD_IN_QUERY, text, from);
  if (!isInList) return searchFrom(IN_QUERY, text, from);
  return searchFrom(/sess/i.test(name) ? IN_PATH : IN_LIST, text, from);
}

/** The values of parameters whose names say that they are secret. */
export function* secretValuesIn(text: string): Generator<Span> {
  let done = 0;
  for (const { 0: written, 1: name = "", index } of text.includes("=") ? text.matchAll(NAME) : []) {
    if (index < done || !isSecretName(name)) continue;
    const start = index + written.length;
    // HTML's "&amp;" is an "&".
    const isInList = text.endsWith("; ", index) || (text[index - 1] === ";" && !text.endsWith("&amp;", index));
    done = valueEnd(text, start, name, isInList);
    // Within a quoted message, backslashes before a quote escape it and are no part of the value.
    const value = text.slice(start, done);
    yield [start, text[done] === '"' ? start + trimEnd(value, "\\").length : done];
  }
}
