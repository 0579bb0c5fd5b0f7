import { UNRESERVED } from "../../syntax/core/char-set.js";
import { fail } from "../../syntax/core/error.js";
import type { Report } from "../../syntax/core/problem.js";
import { decodeWhere } from "../../syntax/percent/decode.js";
import { escapeText } from "../../syntax/percent/escape.js";
import { decodeUnreserved } from "../../syntax/percent/normalize.js";
import { recompose } from "../../syntax/uri/components.js";
import { mapEscapable } from "../../syntax/uri/escape.js";
import { type Options, read } from "../../syntax/uri/read.js";
import type { Uri } from "../../syntax/uri/uri.js";
import { whatwg } from "../../syntax/whatwg/standard.js";
import { ownReaderFor } from "../standards/own-reader.js";
import { MISLEADING } from "./characters.js";
import { labelsOf } from "./host.js";

const UNREADABLE = new RegExp(`[\\0-\\x7F\\p{C}\\uFFFD${MISLEADING}]`, "u");
const INNER_USERINFO = /(?<=:\/\/)[^/]*@/g;
const INNER_DOMAIN = /(?<=@|:\/\/)((?:[\w.-]|%[89A-F][\dA-F]){1,4096})/i;

function readable(text: string): string {
  return decodeWhere(decodeUnreserved(escapeText(text, "!-~"), UNRESERVED), (character) => !UNREADABLE.test(character));
}

function readableHost(host: string): string {
  return (
    labelsOf(host)
      ?.map(({ shown }) => shown)
      .join(".") ?? escapeText(host, "!-~")
  );
}

/** In mailto, xmpp, blob and their like, a domain within the path says where the link leads, so it counts as a host. */
function readableAddresses(text: string): string {
  return text
    .replace(INNER_USERINFO, "")
    .split(INNER_DOMAIN)
    .map((piece, index) => (index % 2 === 1 ? readableHost(piece) : readable(piece)))
    .join("");
}

/**
 * The most readable form of a URL that cannot mislead: a Unicode host and decoded text, but Punycode for a label that
 * mixes scripts or imitates Latin, escapes for invisible characters and false slashes, and no credentials.
 * It is for people to read. Link to the URL itself.
 *
 * @example
 * display("https://user:pw@xn--e1afmkfd.xn--p1ai/%D0%B0%20%D0%B1"); // => "https://пример.рф/а%20б"
 * display("https://аррӏе.com/"); // => "https://xn--80ak6aa92e.com/"
 */
export function display(input: string, { base, maxLength }: Pick<Options, "base" | "maxLength"> = {}): string {
  const own = ownReaderFor(input);
  const attempt = (report?: Report): Uri | null =>
    read(own ?? whatwg, input, own ? { maxLength } : { base, maxLength }, report);
  const uri = attempt() ?? fail(input, attempt);
  const shown = mapEscapable(uri, (text, name) =>
    name === "host" ? readableHost(text) : uri.host === null ? readableAddresses(text) : readable(text),
  );
  return recompose({ ...shown, userinfo: null });
}
