import type { Field } from "./field.js";

// RFC 5322 §3.2.3 and §3.2.4, with the non-ASCII characters that RFC 6068 §2 lets in
const ATOM = /^[\w!#$%&'*+/=?^`{|}~\x80-\uFFFF-]+$/;
const DOMAIN_LITERAL = /^\[[!-Z^-~]*\]$/;

/** Splits a list, still escaped, at its commas. One inside a quoted string is data (RFC 6068 §2: "," is a qchar). */
export function splitAddresses(list: Field): Field[] {
  const items: Field[] = [];
  let start = 0;
  let isQuoted = false;
  let quotedPairEnd = -1;
  for (const { 0: mark, index } of list.text.matchAll(/[,"\\]|%22|%5C/gi)) {
    if (index === quotedPairEnd) continue;
    if (mark === '"' || mark === "%22") isQuoted = !isQuoted;
    else if (mark !== ",") quotedPairEnd = isQuoted ? index + mark.length : -1;
    else if (!isQuoted) {
      items.push(list.slice(start, index));
      start = index + 1;
    }
  }
  // A quote that never closes starts no quoted string.
  return items.concat(isQuoted ? list.slice(start).split(",") : list.slice(start));
}

function isDotAtom(text: string): boolean {
  return text.split(".").every((atom) => ATOM.test(atom));
}

/** RFC 6068 §2: addr-spec = local-part "@" domain, without comments or unquoted white space. */
export function isAddrSpec(address: string): boolean {
  const at = address.endsWith("]") ? address.lastIndexOf("@[") : address.lastIndexOf("@");
  const [local, domain] = [address.slice(0, at), address.slice(at + 1)];
  const isLocalPart = isDotAtom(local) || /^"[^"\\]*"$/.test(local.replace(/\\./gs, "_"));
  return at > 0 && isLocalPart && (isDotAtom(domain) || DOMAIN_LITERAL.test(domain));
}
