import type { Report } from "../../syntax/core/problem.js";
import { isHostname } from "../../syntax/host/domain.js";
import { endsInNumber, isIPv4Address } from "../../syntax/host/ipv4.js";
import { regNameToAscii } from "../../syntax/idna/reg-name.js";
import { decodeReadable } from "../../syntax/percent/readable.js";
import { constrained } from "../../syntax/rfc/modifiers.js";
import { escapeToUri, type Profile } from "../../syntax/rfc/profile.js";
import { hasSchemeSpecificPart } from "../../syntax/rfc/rfc2396.js";
import { RFC_3987 } from "../../syntax/rfc/rfc3987.js";
import { mapEscapable } from "../../syntax/uri/escape.js";
import { startsOf } from "../../syntax/uri/split.js";
import type { Uri } from "../../syntax/uri/uri.js";

/** RFC 5280 §4.2.1.6: an authority needs a fully qualified domain name or an IP address. */
function hasQualifiedHost(uri: Uri, report?: Report): boolean {
  const { host } = uri;
  if (host === null || /^\[(?!v)/i.test(host) || isIPv4Address(host)) return true;
  const name = decodeReadable(regNameToAscii(host) ?? "").replace(/\.$/, "");
  if (name.includes(".") && isHostname(name) && !endsInNumber(name.toLowerCase())) return true;
  const start = startsOf(uri).host;
  report?.error(
    "host-not-qualified",
    start,
    start + host.length,
    "the host must be a fully qualified domain name or an IP address",
  );
  return false;
}

// Between escapes, whose digits must not take an accent, and in bounded runs, since sorting marks is quadratic.
function toNfc(text: string): string {
  return text.replace(/%..|[^%]{1,1024}\p{M}{0,64}/gu, (run) => run.normalize("NFC"));
}

/** RFC 5280 §7.4: always NFC and never ToASCII, except to compare. */
export const X509: Profile = {
  ...constrained(RFC_3987, hasSchemeSpecificPart, hasQualifiedHost),
  absolute: true,
  comparison: "idna",
  toUri: (uri) => escapeToUri(mapEscapable(uri, toNfc)),
};
