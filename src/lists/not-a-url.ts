// Finds text that a standard accepts but that is clearly not a URL. If such rows got keys, they could be merged and
// lost.
import { readerFor } from "../meaning/schemes/readers.js";
import { schemeOf } from "../syntax/uri/split.js";

const LOOKALIKES: readonly [RegExp, string][] = [
  [/^[a-z][a-z\d+.-]*:(?:\s|$)/i, 'it reads as a scheme, but looks like a line "Name: value"'],
  [
    /^(?:(?:[a-z\d-]+\.[a-z\d.-]+|localhost):\d+(?![^/?#])|[a-z\d-]+:\d{2,5}\/)/i,
    "it reads as a scheme, but looks like a host and a port",
  ],
  [/^[a-z]:[/\\]/i, "it reads as a scheme, but looks like a path on Windows"],
  [/^["'<]https?:/, "it reads as a relative reference, but looks like a URL in quotes"],
  [/^\d{1,4}[/.-]\d\d?[/.-]\d{1,4}$/, "it reads as a relative reference, but looks like a date"],
  [/^https?:\S+ (?:.*\w[.!?]|(?<=[,;!] )[^/=.]*)$/, "it looks like a sentence with a link (see urikit extract)"],
];

/** An ed2k link, which starts with `//|`, is excluded because its own fields may be URLs. */
const STARTS_WITH_URL = /^(?:[a-z][a-z\d]{1,9}:\/\/(?!\|)|mailto:)/i;
const AFTER_SPACE = /\s["'(<]?(?:[a-z][a-z\d]{1,9}:\/\/|mailto:|www\.)/i;
/** "=" and "/" must not be added here, since the kernel takes a URL that follows either as part of the outer URL. */
const AFTER_SEPARATOR = /[,;|"<>、，；](?:https?|ftp)$/i;

/** A separator counts only before the first URL inside, since `?urls=https://a,https://b` is one URL. */
function hasSecondUrl(text: string): boolean {
  const inner = text.indexOf("://", text.indexOf(":") + 1);
  const before = inner < 0 ? "" : text.slice(Math.max(0, inner - ",https".length), inner);
  return AFTER_SPACE.test(text) || AFTER_SEPARATOR.test(before);
}

/**
 * Whether a text is like `Error:404` or `note:see above`. Real identifiers, such as `sip:` ones, do not look like that.
 */
function isRemark(text: string): boolean {
  return /^(?:[A-Z][a-z]+:(?!\/\/)|[a-z]+:(?!\/\/)\S* )/.test(text) && !/^(?:javascript|sms):/i.test(text);
}

/** Whether a text without a scheme is prose. It is if it has a space, unless it looks like a path or a file's name. */
function isText(text: string): boolean {
  return /\s/.test(text) && !/^(?:\S*\/|[?#])|\.[a-z\d]{2,5}(?![^?#])/i.test(text);
}

/** Why a text does not look like a URL, or undefined if it does. */
export function whyNotAUrl(written: string): string | undefined {
  const inner = written.indexOf("://", "https://".length);
  const isWeb = written.startsWith("https://") || written.startsWith("http://");
  if (isWeb && inner < 0 && !written.includes(" ")) return undefined;
  const text = written.trim();
  if (/^(?:data|javascript):\S/i.test(text)) return undefined;
  if (STARTS_WITH_URL.test(text) && hasSecondUrl(text)) return "it looks like more than one URL";
  const lookalike = LOOKALIKES.find(([pattern]) => pattern.test(text))?.[1];
  if (lookalike !== undefined || isWeb) return lookalike;
  if (AFTER_SPACE.test(text)) return "it looks like text with a URL in it (see urikit extract)";
  if (schemeOf(text) === null)
    return isText(text) ? "it reads as a relative reference, but looks like a line of text" : undefined;
  return isRemark(text) && !readerFor(text) ? "it reads as a scheme, but looks like a remark" : undefined;
}
