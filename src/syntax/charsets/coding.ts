import { errorIn, requireString, UriError } from "../core/error.js";
import { type EncodeOptions, encode as encodeUtf8 } from "../percent/encode.js";
import { type Identifier, textOf } from "../uri/identifier.js";
import { split, startsOf } from "../uri/split.js";
import { decoderOf, encoding } from "./encoding.js";

/**
 * Names a charset by any label of the Encoding Standard. It is never guessed.
 *
 * @example
 * decode("%FF", { charset: "windows-1251" }); // => "я"
 */
export interface CharsetOptions {
  charset: string;
}

/**
 * Percent-encodes data for one component, with non-ASCII characters as their bytes in `charset`.
 * Throws if the charset lacks one.
 *
 * @example
 * encode("日本/a", { charset: "shift_jis", component: "path" }); // => "%93%FA%96%7B/a"
 */
export function encode(text: string, options: CharsetOptions & EncodeOptions): string {
  requireString(text);
  const { escapeNonAscii } = encoding(options.charset);
  // On the text as given first, so that an error points into it.
  escapeNonAscii(text);
  return escapeNonAscii(text.replace(/[\0-\x7F]+/g, (run) => encodeUtf8(run, options)));
}

/**
 * Reads `text` from `start` as bytes in a charset, escaped or not, since browsers leave a trail byte such as the "{" of
 * `%96{` unescaped. `emit` gets the characters, the last byte that went into them as it was written, and their span.
 */
function readBytes(
  text: string,
  start: number,
  charset: string,
  emit: (characters: string, written: string, start: number, end: number) => void,
): void {
  const source = encoding(charset);
  const decoder = decoderOf(source);
  let pending = start;
  const feed = (byte: number | null, end: number): string => {
    try {
      const characters = byte === null ? decoder.decode() : decoder.decode(Uint8Array.of(byte), { stream: true });
      if (characters !== "" || byte === null) pending = end;
      return characters;
    } catch {
      throw errorIn(text, "undecodable-escape", `the escapes are not ${source.name}`, pending, end);
    }
  };
  for (const { 0: unit, 1: hex, 2: literal, index } of text.slice(start).matchAll(/%([\da-f]{2})|([^\0-\x7F]+)|./gis)) {
    const end = start + index + unit.length;
    const from = pending;
    const byte = hex === undefined ? unit.charCodeAt(0) : Number.parseInt(hex, 16);
    emit(literal === undefined ? feed(byte, end) : feed(null, end) + literal, unit, from, end);
  }
  feed(null, text.length);
}

/**
 * Decodes escapes as bytes in `charset`. Throws if they are not.
 *
 * @example
 * decode("%93%FA%96{", { charset: "shift_jis" }); // => "日本"
 */
export function decode(text: string, { charset }: CharsetOptions): string {
  requireString(text);
  let decoded = "";
  readBytes(text, 0, charset, (characters) => {
    decoded += characters;
  });
  return decoded;
}

/**
 * The charsets of `transcode`, by any label of the Encoding Standard. Both default to UTF-8.
 *
 * @example
 * transcode("/%C3%A9", { to: "latin1" }); // => "/%E9"
 */
export interface TranscodeOptions {
  from?: string | undefined;
  to?: string | undefined;
}

/**
 * Rewrites the non-ASCII characters of a path, query and fragment from one charset's escapes to another's. ASCII keeps
 * its spelling, escaped or not, and so does the authority.
 *
 * @example
 * transcode("http://example.com/%FF?a=%2F", { from: "windows-1251" }); // => "http://example.com/%D1%8F?a=%2F"
 */
export function transcode(input: Identifier, { from = "utf-8", to = "utf-8" }: TranscodeOptions): string {
  const url = textOf(input);
  const { path: pathStart } = startsOf(split(url));
  const { escapeNonAscii } = encoding(to);
  let text = "";
  readBytes(url, pathStart, from, (characters, written, start, end) => {
    text += /^[\0-\x7F]$/.test(characters) ? written : characters;
    try {
      // Only a trial, while the span is known. ISO-2022-JP has state, so the text is escaped whole.
      escapeNonAscii(characters);
    } catch (error) {
      throw error instanceof UriError ? errorIn(url, error.code, error.message, start, end) : error;
    }
  });
  return url.slice(0, pathStart) + escapeNonAscii(text);
}
