import { getBOMEncoding, labelToName, TextDecoder } from "@exodus/bytes/encoding.js";
import { percentEncodeAfterEncoding } from "@exodus/bytes/whatwg.js";
import { unknownName } from "../core/choice.js";
import { errorIn } from "../core/error.js";
import { nameOf } from "../core/text.js";
import type { Encoding } from "../uri/encoding.js";

// Encoding Standard §4.2, for suggestions. The other labels are @exodus/bytes' to know.
const NAMES = [
  ..."utf-8 utf-16le utf-16be shift_jis euc-jp iso-2022-jp euc-kr big5 gbk gb18030 koi8-r koi8-u".split(" "),
  ..."ibm866 macintosh x-mac-cyrillic x-user-defined latin1 windows-874".split(" "),
  ...[1, 2, 3, 4, 5, 6, 7, 8, 10, 13, 14, 15, 16].map((part) => `iso-8859-${part}`),
  ...[0, 1, 2, 3, 4, 5, 6, 7, 8].map((page) => `windows-125${page}`),
];

const SPECIAL_QUERY_SET = " \"#'<>";
const EVERY_BYTE = String.fromCharCode(...Array.from({ length: 0x5f }, (_, index) => 0x20 + index));
// How the URL Standard §1.3 writes a character that the charset lacks: "&#…;", escaped but for the digits.
const MISSING = /%26%23(\d+)%3B/;

/** The Encoding Standard's name for a label. */
function charsetName(label: string): string {
  const name = typeof label === "string" ? labelToName(label) : null;
  if (name === null) throw unknownName("charset", label, NAMES);
  return name;
}

/**
 * A decoder that throws on what it cannot decode. Its type needs @types/node, which users may lack.
 * @internal
 */
export function decoderOf({ name }: Encoding): InstanceType<typeof TextDecoder> {
  return new TextDecoder(name, { fatal: true, ignoreBOM: true });
}

/**
 * The charset of a file that starts with these bytes: that of its byte order mark, else of the label (§6.1).
 * @internal
 */
export function charsetOfFile(head: Uint8Array, label: string): { charset: string; markLength: number } {
  const named = charsetName(label).toLowerCase();
  // The labels of "replacement" name charsets that the Encoding Standard refuses to decode.
  if (named === "replacement") throw unknownName("charset", label, NAMES);
  const marked = getBOMEncoding(head);
  return { charset: marked ?? named, markLength: marked === null ? 0 : marked === "utf-8" ? 3 : 2 };
}

/**
 * The name, in lower case, of the charset that a label in a document stands for; or undefined.
 * @internal
 */
export function charsetOfLabel(label: string): string | undefined {
  return labelToName(label)?.toLowerCase();
}

/**
 * A decoder for such a file, once its mark is gone.
 * @internal
 */
export function fileDecoderOf(charset: string, fatal: boolean): InstanceType<typeof TextDecoder> {
  return new TextDecoder(charset, { fatal, ignoreBOM: true });
}

/**
 * The charset of a label, for the `encoding` option. Pages in UTF-16 write their URLs in UTF-8, so those labels give
 * UTF-8 (Encoding Standard §4.3). Under `whatwg` it applies to the queries of http, https, ftp and file URLs, where a
 * character that the charset lacks becomes an escaped `&#…;`, as in browsers.
 *
 * @example
 * encoding("sjis").name; // => "Shift_JIS"
 */
export function encoding(label: string): Encoding {
  const name = charsetName(label).replace(/^(?:UTF-16.*|replacement)$/, "UTF-8");
  return {
    name,
    encodeQuery: (text) => percentEncodeAfterEncoding(name, text, SPECIAL_QUERY_SET),
    escapeNonAscii: (text) =>
      text.replace(/[^\0-\x7F]+/g, (run: string, offset: number) => {
        // Even trail bytes that look like ASCII are escaped: "@" or "\" would read as a delimiter.
        const escaped = percentEncodeAfterEncoding(name, run, EVERY_BYTE);
        const missing = /\p{Cs}/u.exec(run)?.[0].charCodeAt(0) ?? MISSING.exec(escaped)?.[1];
        if (missing === undefined) return escaped;
        const character = String.fromCodePoint(Number(missing));
        const start = offset + Math.max(0, run.indexOf(character));
        const message = `${name} has no ${nameOf(character)}`;
        throw errorIn(text, "unencodable-character", message, start, start + character.length);
      }),
  } as Encoding;
}
