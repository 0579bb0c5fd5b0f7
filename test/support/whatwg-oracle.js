// whatwg-url, the reference implementation of the URL Standard, in our terms.
import oracle from "whatwg-url";

// URL Standard §1.1. whatwg-url also has IPv4-non-ASCII-input, which the standard's table lacks.
const VALIDATION_ERRORS = new Set(
  `domain-to-ASCII domain-percent-encoded host-invalid-code-point IPv4-empty-part IPv4-too-few-parts
  IPv4-too-many-parts IPv4-non-numeric-part IPv4-non-decimal-part IPv4-out-of-range-part IPv6-unclosed
  IPv6-invalid-compression IPv6-too-many-pieces IPv6-multiple-compression IPv6-invalid-code-point IPv6-too-few-pieces
  IPv6-piece-leading-zero IPv4-in-IPv6-too-many-pieces IPv4-in-IPv6-invalid-code-point IPv4-in-IPv6-out-of-range-part
  IPv4-in-IPv6-too-few-parts invalid-URL-unit special-scheme-missing-following-solidus missing-scheme-non-relative-URL
  invalid-reverse-solidus invalid-credentials host-missing port-out-of-range port-invalid
  file-invalid-Windows-drive-letter file-invalid-Windows-drive-letter-host`.split(/\s+/),
);

export const namesOf = (codes) => [...new Set(codes)].filter((code) => VALIDATION_ERRORS.has(code)).sort();

export function askOracle(input, base) {
  const baseURL = base === undefined ? null : oracle.parseURL(base);
  return oracle.parseURLWithValidationErrors(input.toWellFormed(), { baseURL });
}

export function fieldsOfRecord(url) {
  if (url === null) return null;
  const { scheme, username, password, host, port, query, fragment } = url;
  return {
    href: oracle.serializeURL(url),
    scheme,
    userinfo: password ? `${username}:${password}` : username || null,
    host: host === null ? null : oracle.serializeHost(host),
    port: port === null ? null : String(port),
    path: oracle.serializePath(url),
    query,
    fragment,
  };
}
