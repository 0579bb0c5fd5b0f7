import { agreedHost } from "../meaning/check/agreed-host.js";
import { classOfParsedHost } from "../meaning/sites/classify-host.js";
import type { ProblemCode } from "../syntax/core/codes.js";
import { type Problem, Report } from "../syntax/core/problem.js";
import { cut, lowerAscii, nameOf } from "../syntax/core/text.js";
import { read } from "../syntax/uri/read.js";
import { split, startsOf } from "../syntax/uri/split.js";
import type { Uri } from "../syntax/uri/uri.js";
import { parseHost } from "../syntax/whatwg/host.js";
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
  /** Only these, such as `"example.org"`, `"*.example.org"` or `"localhost:3000"`. */
  hosts?: readonly string[] | undefined;
  /** Only a host that `classifyHost` calls a domain or public. */
  public?: boolean | undefined;
  /** Allow a user and a password. */
  credentials?: boolean | undefined;
  maxLength?: number | undefined;
}

/**
 * A Standard Schema, version 1. It validates at once, and its value is the input, unchanged.
 *
 * @example
 * const schema: WebUrlSchema = webUrl();
 * schema["~standard"].validate("https://example.com"); // => { value: "https://example.com" }
 */
export interface WebUrlSchema {
  readonly "~standard": {
    readonly version: 1;
    readonly vendor: "urikit";
    readonly validate: (value: unknown) => { value: string; issues?: undefined } | { issues: Problem[] };
    readonly types?: { readonly input: string; readonly output: string } | undefined;
  };
}

/** A browser would drop or mend these, but the value goes on as it was written. */
const STRAY = /[\s\0-\x1F\x7F]/;

/**
 * A validator for web addresses: an absolute URL of an allowed scheme, with a host on which browsers and RFC parsers
 * agree, and without credentials, white space or controls.
 *
 * @example
 * const { validate } = webUrl()["~standard"];
 * validate("https://example.com/?a[]=1").issues; // => undefined
 * validate("javascript:alert(1)").issues?.[0].message; // => "the scheme must be http or https"
 */
export function webUrl(options: WebUrlOptions = {}): WebUrlSchema {
  const { hosts, credentials, maxLength } = options;
  const schemes = (options.schemes ?? ["http", "https"]).map((name) => lowerAscii(cut(name, ":")[0]));
  const isListed = hosts && hostList(hosts);

  function faultOf(text: string, url: Uri): [ProblemCode, start: number, end: number, message: string] | undefined {
    const stray = text.search(STRAY);
    if (stray >= 0) return ["invalid-character", stray, stray + 1, `${nameOf(text.charAt(stray))} is not allowed`];
    const colon = text.indexOf(":");
    if (!schemes.includes(url.scheme as string))
      return ["scheme-not-allowed", 0, colon, `the scheme must be ${schemes.join(" or ")}`];
    const written = split(text);
    const { host: start, path: pathStart } = startsOf(written);
    if (!url.host) return ["host-missing", colon + 1, colon + 1, "the host is missing"];
    if (agreedHost(text, { schemes, maxLength }) === null)
      return ["host-ambiguous", colon + 1, written.host ? pathStart : text.length, "parsers disagree on the host"];
    if (written.userinfo !== null && !credentials)
      return ["invalid-credentials", colon + "://".length, start, "the URL holds credentials"];
    const end = start + (written.host as string).length;
    if (isListed?.(url) === false) return ["host-not-allowed", start, end, "the host is not among those allowed"];
    // Only a special scheme has had its host read as an address.
    const kind = options.public ? classOfParsedHost(parseHost(url.host, false) ?? "[::]") : "public";
    return kind === "public" || kind === "domain" ? undefined : ["host-not-allowed", start, end, `the host is ${kind}`];
  }

  function validate(value: unknown): ReturnType<WebUrlSchema["~standard"]["validate"]> {
    const report = new Report();
    if (typeof value !== "string") report.error("not-a-string", 0, 0, "expected a string");
    else {
      const url = read(whatwg, value, { maxLength }) ?? read(whatwg, value, { maxLength }, report);
      const fault = url && faultOf(value, url);
      if (fault === undefined) return { value };
      if (fault !== null) report.error(...fault);
    }
    return { issues: report.errors };
  }
  return { "~standard": { version: 1, vendor: "urikit", validate } };
}
