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
const DEFAULT_PORTS = new Map([
  ["http", "80"],
  ["https", "443"],
  ["ws", "80"],
  ["wss", "443"],
  ["ftp", "21"],
  ["file", null],
]);

export function isSpecial(scheme: string | null): boolean {
  return DEFAULT_PORTS.has(scheme ?? "");
}

export function defaultPort(scheme: string | null): string | null {
  return DEFAULT_PORTS.get(scheme ?? "") ?? null;
}
