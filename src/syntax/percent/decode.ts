import { errorIn, requireString } from "../core/error.js";

// One escaped character in well-formed UTF-8 (Unicode §3.9, table 3-7).
const TAIL = "%[89AB][\\dA-F]";
const CHARACTER =
  `%[0-7][\\dA-F]|%(?:C[2-9A-F]|D[\\dA-F])${TAIL}|` +
  `%(?:E0(?!%[89])|ED(?!%[AB])|E[1-9ABCEF])${TAIL}${TAIL}|%(?:F0(?!%8)|F[1-3]|F4(?=%8))${TAIL}${TAIL}${TAIL}`;
const EACH_CHARACTER = /* @__PURE__ */ new RegExp(CHARACTER, "gi");
// In a function, since a bundler keeps a template that stands in an argument.
const CHARACTERS_OR_BYTE = /* @__PURE__ */ (() => new RegExp(`(?:${CHARACTER}){1,1024}|(%[\\dA-F]{2})`, "gi"))();

/**
 * Decodes escapes as UTF-8, once. A `+` stays, and so does a `%` that starts no escape.
 * Throws `invalid-utf-8` rather than lose bytes; `decodeBytes` and `urikit/charsets` read those.
 *
 * @example
 * decode("caf%C3%A9+100%"); // => "café+100%"
 */
export function decode(text: string): string {
  requireString(text);
  if (!text.includes("%")) return text;
  return text.replace(CHARACTERS_OR_BYTE, (run: string, byte: string | undefined, start: number) => {
    if (byte === undefined) return decodeURIComponent(run);
    throw errorIn(text, "invalid-utf-8", "the escapes are not UTF-8", start, start + 3);
  });
}

/** Decodes every escape without loss: a byte that is not UTF-8 becomes the lone surrogate U+DC00 plus its value. */
export function decodeOctets(text: string): string {
  return text.replace(CHARACTERS_OR_BYTE, (run: string, byte: string | undefined) =>
    byte === undefined ? decodeURIComponent(run) : String.fromCharCode(0xdc00 + Number.parseInt(byte.slice(1), 16)),
  );
}

/** Decodes the UTF-8 escapes of the characters that `wanted` accepts. The rest keep their spelling. */
export function decodeWhere(text: string, wanted: (character: string) => boolean): string {
  return text.replace(EACH_CHARACTER, (escaped) => {
    const character = decodeURIComponent(escaped);
    return wanted(character) ? character : escaped;
  });
}

/** The value of an ASCII hex digit, or -1. */
export function hexValue(code: number): number {
  if (code >= 0x30 && code <= 0x39) return code - 0x30;
  const lower = code | 0x20;
  return lower >= 0x61 && lower <= 0x66 ? lower - 0x57 : -1;
}

/**
 * The bytes that the text stands for (URL Standard §1.3). Characters that are not escaped count as UTF-8.
 *
 * @example
 * decodeBytes("caf%E9"); // => new Uint8Array([99, 97, 102, 233])
 */
export function decodeBytes(text: string): Uint8Array {
  requireString(text);
  const bytes = new TextEncoder().encode(text);
  let length = bytes.indexOf(0x25);
  if (length < 0) return bytes;
  for (let index = length; index < bytes.length; index++) {
    let byte = bytes[index] ?? 0;
    const escaped = byte === 0x25 ? (hexValue(bytes[index + 1] ?? 0) << 4) | hexValue(bytes[index + 2] ?? 0) : -1;
    if (escaped >= 0) {
      byte = escaped;
      index += 2;
    }
    bytes[length++] = byte;
  }
  return bytes.slice(0, length);
}

let lenient: InstanceType<typeof TextDecoder> | undefined;

/** Decodes as the URL Standard does: bytes that are not UTF-8 become U+FFFD. */
export function decodeLossily(text: string): string {
  if (!text.includes("%")) return text;
  // Escapes of ASCII need no bytes, which cost several times as much.
  if (!/%(?![0-7][\da-f])/i.test(text)) return decodeURIComponent(text.toWellFormed());
  lenient ??= new TextDecoder("utf-8", { ignoreBOM: true });
  return lenient.decode(decodeBytes(text));
}
