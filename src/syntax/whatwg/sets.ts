import { asciiOf, type CharSet, chars, PRINTABLE_ASCII } from "../core/char-set.js";

// URL Standard §1.3. Each set here is what its percent-encode set leaves alone.
export const OPAQUE: CharSet = PRINTABLE_ASCII;
export const FRAGMENT: CharSet = asciiOf(OPAQUE, ' "<>`');
export const QUERY: CharSet = asciiOf(OPAQUE, ' "#<>');
export const SPECIAL_QUERY: CharSet = asciiOf(QUERY, "'");
export const PATH: CharSet = asciiOf(QUERY, "?^`{}");
export const USERINFO: CharSet = asciiOf(PATH, "/:;=@[\\]|");

// §3.2
export const FORBIDDEN_HOST: CharSet = chars("\0\t\n\r #/:<>?@[\\]^|");
export const FORBIDDEN_DOMAIN: CharSet = `${FORBIDDEN_HOST}\\0-\\x1F%\\x7F`;

// §4.2
export function defaultPort(scheme: string | null): string | null {
  if (scheme === "https" || scheme === "wss") return "443";
  return scheme === "http" || scheme === "ws" ? "80" : scheme === "ftp" ? "21" : null;
}

export function isSpecial(scheme: string | null): boolean {
  return defaultPort(scheme) !== null || scheme === "file";
}
