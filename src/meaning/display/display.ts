import { UNRESERVED } from "../../syntax/core/char-set.js";
import { decodeLossily, decodeWhere } from "../../syntax/percent/decode.js";
import { escapeText } from "../../syntax/percent/escape.js";
import { decodeUnreserved } from "../../syntax/percent/normalize.js";
import { type Components, recompose } from "../../syntax/uri/components.js";
import { mapEscapable } from "../../syntax/uri/escape.js";
import type { Identifier } from "../../syntax/uri/identifier.js";
import { type Options, readOrThrow } from "../../syntax/uri/read.js";
import { equivalenceOf } from "../schemes/equivalences.js";
import { auto } from "../standards/auto.js";
import { MISLEADING } from "./characters.js";
import { labelsOf } from "./host.js";
import { ADDRESSED, innerHostStart, MAY_LACK_USER, RECIPIENTS } from "./inner-hosts.js";

const UNREADABLE = new RegExp(`[\\0-\\x7F\\p{C}\\uFFFD${MISLEADING}]`, "u");
const INNER_DOMAIN = /(?<=@|%40|:\/\/)((?:[\w.-]|%[89A-F][\dA-F]){1,4096})/i;

function readable(text: string): string {
  return decodeWhere(escapeText(text, "!-~"), (character) => !UNREADABLE.test(character));
}

/** A host is the same in Unicode and in Punycode, so each label is shown in the one that is safe. */
function readableHost(host: string): string {
  const labels = labelsOf(host)?.map(({ shown }) => shown);
  // A label that is not valid Punycode comes back as written, spaces and controls included.
  return labels === undefined || /[\0- \x7F]/.test(labels.join("")) ? escapeText(host, "!-~") : labels.join(".");
}

/** What only looks like a host is data, which Punycode would change. If it could mislead, it stays escaped. */
function readableLookalike(name: string): string {
  return readableHost(name) === decodeLossily(name).toLowerCase() ? readable(name) : name;
}

/** Shows the domain that starts at `hostStart` as a host. Any other is data. */
function withDomains(text: string, hostStart = -1): string {
  let end = 0;
  const shown = text.split(INNER_DOMAIN).map((piece, index) => {
    const start = end;
    end += piece.length;
    if (index % 2 === 0) return readable(piece);
    return start === hostStart ? readableHost(piece) : readableLookalike(piece);
  });
  return shown.join("");
}

/** A quoted local part may hold "@", so the domain follows the last. */
function readableAddresses(list: string): string {
  const shown = list.split(",").map((address) => withDomains(address, address.lastIndexOf("@") + 1));
  return shown.join(",");
}

/** Without an authority, a domain within the identifier may say where the link leads. */
function readableOpaque(scheme: string, name: keyof Components, text: string): string {
  if (name === "query" && scheme === "mailto") {
    const show = (field: string): string => (RECIPIENTS.test(field) ? readableAddresses(field) : withDomains(field));
    return text.split("&").map(show).join("&");
  }
  if (name !== "path") return withDomains(text);
  const hostStart = innerHostStart(scheme, text);
  // Given an empty user, a domain that stands alone is found like any other.
  if (MAY_LACK_USER.includes(scheme) && hostStart === undefined && (scheme === "xmpp" || !text.includes("@")))
    return withDomains(`@${text}`).slice(1);
  return ADDRESSED.includes(scheme) ? readableAddresses(text) : withDomains(text, hostStart);
}

/**
 * The most readable form of a URL that cannot mislead: a Unicode host and decoded text, but Punycode for a label that
 * mixes scripts or imitates Latin, and escapes for invisible characters and false slashes. It is the same identifier,
 * less the credentials of its authority. It is for people to read: link to the URL itself.
 *
 * @example
 * display("https://user:pw@xn--e1afmkfd.xn--p1ai/%D0%B0%20%D0%B1"); // => "https://пример.рф/а%20б"
 * display("https://аррӏе.com/"); // => "https://xn--80ak6aa92e.com/"
 */
export function display(
  input: Identifier,
  { base, defaultScheme, maxLength }: Pick<Options, "base" | "defaultScheme" | "maxLength"> = {},
): string {
  const uri = readOrThrow(auto, input, { base, defaultScheme, maxLength });
  const scheme = uri.scheme?.toLowerCase() ?? "";
  const keepsEscapes = equivalenceOf(scheme).skips?.includes("decode-unreserved");
  const shown = mapEscapable(uri, (written, name) => {
    if (name === "host") return readableHost(written);
    const text = keepsEscapes ? written : decodeUnreserved(written, UNRESERVED);
    return uri.host === null ? readableOpaque(scheme, name, escapeText(text, "!-~")) : readable(text);
  });
  return recompose({ ...shown, userinfo: null });
}
