import { decodePunycode } from "./punycode.js";

// What stands in for processing.ts under the export condition `urikit-lite`: the platform's URL does the work.

/** The URL parser would end the host at these, or take them out. No domain may hold one. */
const NOT_FOR_URL = /[\0- #%/:?@\\]/;
/** A last label, so that a name that ends in a number is not read as an address. */
const SUFFIX = ".a";
/** Taken now, since a program may go on to put `urikit/url` in its place, which would then call itself. */
const PlatformUrl = globalThis.URL;

export function asciiDomainOf(domain: string): string | null {
  try {
    const ascii = NOT_FOR_URL.test(domain) ? null : new PlatformUrl(`http://${domain}${SUFFIX}`).hostname;
    return ascii?.slice(0, -SUFFIX.length) ?? null;
  } catch {
    return null;
  }
}

export function unicodeLabelsOf(domain: string): string[] | null {
  const ascii = asciiDomainOf(domain);
  const labels = ascii?.split(".").map((label) => (label.startsWith("xn--") ? decodePunycode(label.slice(4)) : label));
  // A platform may let Punycode pass unread, but not the Unicode that it stands for.
  return labels?.every((label) => label !== null) && asciiDomainOf(labels.join(".")) === ascii ? labels : null;
}
