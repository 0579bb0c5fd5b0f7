import { indexBefore, lowerAscii, matchEnd, trimEnd } from "../../syntax/core/text.js";

export interface MimeType {
  /** `type/subtype`, in lower case. */
  mediaType: string;
  /** By their names in lower case. */
  params: Record<string, string>;
}

// MIME Sniffing Standard §3
const TOKEN_CHARACTER = "[\\w!#$%&'*+.^`|~-]";
export const TOKEN = /* @__PURE__ */ new RegExp(`^${TOKEN_CHARACTER}+$`);
export const ESSENCE = /* @__PURE__ */ new RegExp(`^${TOKEN_CHARACTER}+/${TOKEN_CHARACTER}+$`);
const QUOTED_STRING_TOKEN = /^[\t -~\x80-\xFF]*$/;
const WHITESPACE = " \t\n\r";
const SPACES = /[ \t\n\r]*/y;
const NAME = /[^;=]*/y;
const UNQUOTED = /[^"\\]*/y;

/** MIME Sniffing Standard §4.4, parse a MIME type. Null is failure. */
export function parseMimeType(input: string): MimeType | null {
  const text = trimEnd(input.slice(matchEnd(SPACES, input, 0)), WHITESPACE);
  let index = indexBefore(text, ";", 0, text.length);
  const essence = trimEnd(text.slice(0, index), WHITESPACE);
  if (!ESSENCE.test(essence)) return null;

  const params = new Map<string, string>();
  while (index < text.length) {
    const nameStart = matchEnd(SPACES, text, index + 1);
    index = matchEnd(NAME, text, nameStart);
    if (text[index] !== "=") continue;
    const name = lowerAscii(text.slice(nameStart, index));
    const quoted = text[index + 1] === '"' ? readQuotedString(text, index + 2) : undefined;
    const end = indexBefore(text, ";", quoted?.end ?? index, text.length);
    const value = quoted?.value ?? (trimEnd(text.slice(index + 1, end), WHITESPACE) || null);
    if (value !== null && TOKEN.test(name) && QUOTED_STRING_TOKEN.test(value) && !params.has(name))
      params.set(name, value);
    index = end;
  }
  return { mediaType: essence.toLowerCase(), params: Object.fromEntries(params) };
}

/** Fetch Standard §2.2, collect an HTTP quoted string, from just after its opening quote. */
function readQuotedString(text: string, start: number): { value: string; end: number } {
  let value = "";
  for (let index = start; ; ) {
    const end = matchEnd(UNQUOTED, text, index);
    value += text.slice(index, end);
    if (text[end] !== "\\") return { value, end };
    value += text[end + 1] ?? "\\";
    index = end + 2;
  }
}

/** §4.5, serialize a MIME type. */
export function serializeMimeType({ mediaType, params }: MimeType): string {
  const quote = (value: string): string => (TOKEN.test(value) ? value : `"${value.replace(/["\\]/g, "\\$&")}"`);
  return Object.entries(params).reduce((text, [name, value]) => `${text};${name}=${quote(value)}`, mediaType);
}
