import { type CharSet, SUB_DELIMS } from "../core/char-set.js";

const LABEL = /^[a-z\d](?:[a-z\d-]{0,61}[a-z\d])?$/i;

/** RFC 1123 §2.1: labels of letters, digits and inner hyphens, within the lengths that DNS allows. */
export function isHostname(text: string): boolean {
  return text.length <= 253 && text.split(".").every((label) => LABEL.test(label));
}

export function hasPunycodeLabel(domain: string): boolean {
  return /(?:^|\.)xn--/i.test(domain);
}

/** With the sub-delims, rare as they are, V8 tests the class by table instead of by branches: a quarter faster. */
export const NORMAL_HOST: CharSet = `a-z\\d._~\\-${SUB_DELIMS}`;

/** Regex source: after "//", a lower-case ASCII domain that does not end in a number and has no port after it. */
export const NORMAL_DOMAIN = `[${NORMAL_HOST}]+(?![^/?#])(?<![./](?:\\d+|0x[\\da-f]*)\\.?)`;
