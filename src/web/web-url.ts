import { agreedHost } from "../meaning/check/agreed-host.js";
import { whyNoDomainName } from "../meaning/sites/domain-name.js";
import { whyNotPublicHost } from "../meaning/sites/public-host.js";
import type { ProblemCode } from "../syntax/core/codes.js";
import { refuseUnknownOptions } from "../syntax/core/known-options.js";
import { type Problem, Report } from "../syntax/core/problem.js";
import { cut, lowerAscii } from "../syntax/core/text.js";
import { checkDefaultScheme, underDefaultScheme } from "../syntax/uri/default-scheme.js";
import { read } from "../syntax/uri/read.js";
import { split, startsOf } from "../syntax/uri/split.js";
import type { Uri } from "../syntax/uri/uri.js";
import { parseHost } from "../syntax/whatwg/host.js";
import { isSpecial } from "../syntax/whatwg/sets.js";
import { whatwg } from "../syntax/whatwg/standard.js";
import { hostList } from "./host-list.js";

/**
 * What `webUrl` accepts.
 *
 * @example
 * const options: WebUrlOptions = { schemes: ["https"], public: true };
 * webUrl(options)["~standard"].validate("https://10.0.0.1/").issues?.[0].code; // => "host-not-allowed"
 */
export interface WebUrlOptions {
  /** The default is http and https. */
  schemes?: readonly string[] | undefined;
  /** Goes before input that starts with a host name or `//`. The value then has it too. */
  defaultScheme?: string | undefined;
  /** Only these, such as `"example.org"`, `"*.example.org"` or `"localhost:3000"`. */
  hosts?: readonly string[] | undefined;
  /** Only a public address, or a name under a public top-level domain. Nothing is looked up. */
  public?: boolean | undefined;
  /** Allow a user and a password. */
  credentials?: boolean | undefined;
  /** The most characters that the value may have. */
  maxLength?: number | undefined;
}

/**
 * A Standard Schema, version 1. It validates at once, and its value is the input, with nothing changed but a default scheme added.
 *
 * @example
 * const schema: WebUrlSchema = webUrl();
 * schema["~standard"].validate("https://example.com"); // => { value: "https://example.com" }
 */
export interface WebUrlSchema {
  readonly "~standard": {
    readonly version: 1;
    readonly vendor: "urikit";
    readonly validate: (
      value: unknown,
    ) => { value: string; issues?: undefined } | { value?: undefined; issues: Problem[] };
    readonly types?: { readonly input: string; readonly output: string } | undefined;
  };
}

const OPTIONS: readonly (keyof WebUrlOptions)[] = [
  "schemes",
  "defaultScheme",
  "hosts",
  "public",
  "credentials",
  "maxLength",
];

/** White space, controls and invisible marks. A browser would drop or mend them, but the value goes on as written. */
const STRAY = /[\s\0-\x1F\x7F-\x9F\xAD\u200B\u200E\u200F\u202A-\u202E\u2060\u2066-\u2069]/;

// Every message is for the person who filled in the form.
const ENTER_ADDRESS = "Enter a web address";
const NO_SITE = "The address needs the name of a site, such as example.com";
const MISTYPED_SITE = "Check the site's name for typing errors";

function whyStray(character: string): string {
  return /[^\S\uFEFF]/.test(character)
    ? "The address cannot contain spaces or line breaks"
    : "The address contains an invisible character; try typing it again";
}

/** Why the host of a URL that browsers take is a typing error; undefined if it is none. */
function whyMistyped({ scheme, host, path }: Uri, writtenPort: string | null): string | undefined {
  // Other schemes may put anything there.
  if (!isSpecial(scheme) || host === null || host.startsWith("[")) return undefined;
  // As in https://https://example.com and https://https//example.com.
  if (path.startsWith("//") && (writtenPort === "" || isSpecial(host)))
    return "The address starts twice; remove the extra beginning";
  const reason = whyNoDomainName(host);
  return reason && `The site's name ${reason}`;
}

/**
 * A validator for web addresses: an absolute URL of an allowed scheme, with a well-formed host on which browsers and RFC
 * parsers agree, and without credentials, white space or controls. Its messages are fit to show beside a
 * form's field. An unknown option throws.
 *
 * It refuses these typing errors, which a browser's parser lets through:
 * - The host has anything but letters, digits, `-`, `_` and dots.
 * - A label is empty or has over 63 characters, or the host has over 253.
 * - One of the last two labels starts or ends with a hyphen.
 * - A second URL starts in the host, as in `https://https://example.com/`.
 *
 * @example
 * const { validate } = webUrl()["~standard"];
 * validate("https://example.com/?a[]=1").issues; // => undefined
 * validate("javascript:alert(1)").issues?.[0].message; // => "The address must start with http:// or https://"
 * webUrl({ defaultScheme: "https" })["~standard"].validate("example.com"); // => { value: "https://example.com" }
 */
export function webUrl(options: WebUrlOptions = {}): WebUrlSchema {
  refuseUnknownOptions(options, OPTIONS, "webUrl");
  const { hosts, credentials, defaultScheme, maxLength } = options;
  const schemes = (options.schemes ?? ["http", "https"]).map((name) => lowerAscii(cut(name, ":")[0]));
  checkDefaultScheme(defaultScheme);
  if (defaultScheme !== undefined && !schemes.includes(lowerAscii(defaultScheme)))
    throw new TypeError(`defaultScheme must be among schemes: ${schemes.join(", ")}`);
  const isListed = hosts === undefined ? undefined : hostList(hosts);
  const wrongStart = `The address must start with ${schemes.map((scheme) => `${scheme}://`).join(" or ")}`;

  /** In place of the parser's message, which is written for programmers. */
  function whyUnreadable(text: string, code: ProblemCode): string {
    if (code === "too-long") return "The address is too long";
    if (text.trim() === "") return ENTER_ADDRESS;
    const [stray] = STRAY.exec(text) ?? [];
    if (stray !== undefined) return whyStray(stray);
    if (code === "host-missing") return NO_SITE;
    if (code === "port-invalid" || code === "port-out-of-range")
      return "A colon after the site's name must be followed by a number up to 65535";
    if (code !== "missing-scheme-non-relative-URL") return MISTYPED_SITE;
    if (/^[^/@]+@[^/@]+$/.test(text)) return "Enter a web address, not an email address";
    return defaultScheme === undefined ? wrongStart : "Enter a web address, such as example.com";
  }

  function faultOf(text: string, url: Uri): [ProblemCode, start: number, end: number, message: string] | undefined {
    const stray = text.search(STRAY);
    if (stray >= 0) return ["invalid-character", stray, stray + 1, whyStray(text.charAt(stray))];
    const colon = text.indexOf(":");
    if (!schemes.includes(url.scheme as string)) return ["scheme-not-allowed", 0, colon, wrongStart];
    const written = split(text);
    const { host: start, path: pathStart } = startsOf(written);
    if (!url.host) return ["host-missing", colon + 1, colon + 1, NO_SITE];
    if (agreedHost(text, { schemes, maxLength }) === null) {
      return written.host
        ? ["host-ambiguous", colon + 1, pathStart, MISTYPED_SITE]
        : [
            "host-ambiguous",
            colon + 1,
            text.length,
            `The address must have exactly two slashes after "${url.scheme}:"`,
          ];
    }
    if (written.userinfo !== null && !credentials)
      return ["invalid-credentials", colon + "://".length, start, "The address cannot contain a user name or password"];
    const end = start + (written.host as string).length;
    const mistyped = whyMistyped(url, written.port);
    if (mistyped !== undefined) return ["domain-to-ASCII", start, end, mistyped];
    if (isListed?.(url) === false) return ["host-not-allowed", start, end, "That site is not allowed here"];
    // Only a special scheme has had its host read as an address.
    if (options.public && whyNotPublicHost(parseHost(url.host, false) ?? "[::]") !== undefined)
      return ["host-not-allowed", start, end, "The address must lead to a site on the public internet"];
    return undefined;
  }

  /** The text, if it is valid. */
  function accept(text: string, report?: Report): string | null {
    const url = read(whatwg, text, { maxLength });
    const fault = url && faultOf(text, url);
    if (fault === undefined) return text;
    if (fault !== null) report?.error(...fault);
    else read(whatwg, text, { maxLength }, report);
    if (url === null) for (const error of report?.errors ?? []) error.message = whyUnreadable(text, error.code);
    return null;
  }

  function validate(input: unknown): ReturnType<WebUrlSchema["~standard"]["validate"]> {
    const report = new Report();
    if (typeof input === "string") {
      const value = underDefaultScheme(input, defaultScheme, report, accept);
      if (value !== null) return { value };
    } else report.error("not-a-string", 0, 0, ENTER_ADDRESS);
    return { issues: report.errors };
  }
  return { "~standard": { version: 1, vendor: "urikit", validate } };
}
