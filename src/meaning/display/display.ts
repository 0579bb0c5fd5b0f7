import { UNRESERVED } from "../../syntax/core/char-set.js";
import { cut } from "../../syntax/core/text.js";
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

const UNREADABLE = new RegExp(`[\\0-\\x7F\\p{C}\\uFFFD${MISLEADING}]`, "u");
const INNER_DOMAIN = /(?<=@|:\/\/)((?:[\w.-]|%[89A-F][\dA-F]){1,4096})/i;
// The start of a URL that another wraps whole, up to the end of its authority.
const WRAPPED_ORIGIN = /^[a-z][a-z\d+.-]*:\/\/[^/]*/i;
const WRAPPERS = ["blob", "filesystem", "jar", "view-source"];
// RFC 6068 §2, RFC 5122 §2.2, RFC 3261 §19.1.1 and RFC 7565 §4: the path is addresses.
const ADDRESSED = ["mailto", "xmpp", "sip", "sips", "acct"];

function readable(text: string): string {
  return decodeWhere(escapeText(text, "!-~"), (character) => !UNREADABLE.test(character));
}

/** A host is the same in Unicode and in Punycode, so each label is shown in the one that is safe. */
function readableHost(host: string): string {
  const labels = labelsOf(host)?.map(({ shown }) => shown);
  return labels?.join(".") ?? escapeText(host, "!-~");
}

/** What only looks like a host is data, which Punycode would change. If it could mislead, it stays escaped. */
function readableLookalike(name: string): string {
  return readableHost(name) === decodeLossily(name).toLowerCase() ? readable(name) : name;
}

function withDomains(text: string, show: (domain: string) => string): string {
  const pieces = text.split(INNER_DOMAIN);
  return pieces.map((piece, index) => (index % 2 === 1 ? show(piece) : readable(piece))).join("");
}

/** Without an authority, a domain within the identifier may say where the link leads. */
function readableOpaque(scheme: string, name: keyof Components, text: string): string {
  if (name === "query" && scheme === "mailto") {
    const show = (field: string): string =>
      withDomains(field, /^(?:to|b?cc)$/i.test(cut(field, "=")[0]) ? readableHost : readableLookalike);
    return text.split("&").map(show).join("&");
  }
  if (name === "path" && ADDRESSED.includes(scheme)) return withDomains(text, readableHost);
  const origin = (name === "path" && WRAPPERS.includes(scheme) && WRAPPED_ORIGIN.exec(text)?.[0]) || "";
  return withDomains(origin, readableHost) + withDomains(text.slice(origin.length), readableLookalike);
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
export function display(input: Identifier, { base, maxLength }: Pick<Options, "base" | "maxLength"> = {}): string {
  const uri = readOrThrow(auto, input, { base, maxLength });
  const scheme = uri.scheme?.toLowerCase() ?? "";
  const keepsEscapes = equivalenceOf(scheme).skips?.includes("decode-unreserved");
  const shown = mapEscapable(uri, (written, name) => {
    if (name === "host") return readableHost(written);
    const text = keepsEscapes ? written : decodeUnreserved(written, UNRESERVED);
    return uri.host === null ? readableOpaque(scheme, name, escapeText(text, "!-~")) : readable(text);
  });
  return recompose({ ...shown, userinfo: null });
}
