import type { Report } from "../../syntax/core/problem.js";
import { isAscii } from "../../syntax/core/text.js";
import { regNameToAscii } from "../../syntax/idna/reg-name.js";
import type { Uri } from "../../syntax/uri/uri.js";
import { adviseOnDisplay } from "./display-advice.js";
import { adviseOnScheme } from "./scheme-advice.js";

/** Warnings that no one standard's grammar gives. */
export function advise(uri: Uri, input: string, report: Report): void {
  adviseOnScheme(uri, input, report);
  adviseOnIdn(uri, input, report);
  adviseOnDisplay(uri, input, report);
}

/** RFC 3987 §5.3.3: an internationalised host should pass ToASCII. */
function adviseOnIdn({ host }: Uri, input: string, report: Report): void {
  if (host === null || isAscii(host)) return;
  const start = input.indexOf(host);
  if (start < 0 || regNameToAscii(host) !== null) return;
  report.warning("domain-to-ASCII", start, start + host.length, "the host is not a domain name (UTS #46)");
}
