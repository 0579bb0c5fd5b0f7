import { parse } from "../api/full.js";
import { cut, trimEnd } from "../core/text.js";
import { removeDotSegments } from "../path/dot-segments.js";
import { hexValue } from "../percent/decode.js";
import { escapeByte } from "../percent/escape.js";
import type { Options } from "../uri/read.js";
import { dropSessionIds } from "./safe-rules.js";

/** Decodes ASCII text until no escape is left, in one pass, then escapes only what a key cannot hold. */
function escapeOnce(text: string): string {
  if (!text.includes("%")) return text.toLowerCase();
  const bytes: number[] = [];
  for (let index = 0; index < text.length; index++) {
    bytes.push(text.charCodeAt(index));
    while (bytes.at(-3) === 0x25) {
      const byte = (hexValue(bytes.at(-2) ?? 0) << 4) | hexValue(bytes.at(-1) ?? 0);
      if (byte < 0) break;
      bytes.splice(-3, 3, byte);
    }
  }
  const isPlain = (byte: number): boolean => byte > 0x20 && byte < 0x7f && byte !== 0x23 && byte !== 0x25;
  return bytes
    .map((byte) => (isPlain(byte) ? String.fromCharCode(byte) : escapeByte(byte)))
    .join("")
    .toLowerCase();
}

function byNameThenValue(a: string, b: string): number {
  // A key holds no space, which sorts below all that it does hold.
  const [left, right] = [a.replace("=", " "), b.replace("=", " ")];
  return left < right ? -1 : Number(left > right);
}

/**
 * The sort key that web archives index by (SURT, as in CDX files). The format is far lossier than `normalize`: it drops
 * the scheme, `www`, a last slash and letter case, and decodes escapes. A URL without a host is its own key.
 *
 * @example
 * surt("https://www.Example.org:443/A/b?z=1&a=2"); // => "org,example)/a/b?a=2&z=1"
 */
export function surt(input: string, { base, maxLength }: Pick<Options, "base" | "maxLength"> = {}): string {
  const { href, host, port, path, query } = dropSessionIds.apply(parse(input, { base, maxLength }));
  if (!host) return cut(href, "#")[0];
  const labels = host
    .toLowerCase()
    .replace(/^www\d*\.(?=.)/, "")
    .split(".")
    .filter(Boolean);
  const segments = trimEnd(removeDotSegments(escapeOnce(path).replace(/\/\/+/g, "/")), "/") || "/";
  const pairs = query ? `?${escapeOnce(query).split("&").sort(byNameThenValue).join("&")}` : "";
  return `${labels.reverse().join(",")}${port === null ? "" : `:${port}`})${segments}${pairs}`;
}
