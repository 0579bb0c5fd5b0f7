import { MAX_PROBLEMS } from "../../syntax/core/limits.js";
import type { Report } from "../../syntax/core/problem.js";
import { indexBefore, isAscii } from "../../syntax/core/text.js";
import { regNameToAscii } from "../../syntax/idna/reg-name.js";
import type { Uri } from "../../syntax/uri/uri.js";
import { adviseOnDisplay } from "./display-advice.js";
import { adviseOnHosts } from "./host-advice.js";
import { adviseOnScheme } from "./scheme-advice.js";

/** Warnings that no one standard's grammar gives. */
export function advise(uri: Uri, input: string, report: Report): void {
  adviseOnScheme(uri, input, report);
  adviseOnIdn(uri, input, report);
  adviseOnHosts(uri, input, report);
  adviseOnDisplay(input, report);
  // These hold a document or a program, in which "&amp;" may be meant.
  if (!/^(?:data|javascript)$/i.test(uri.scheme ?? "")) adviseOnEntities(input, report);
}

/** A link that was copied from HTML without being decoded. The server sees a parameter such as "amp;page". */
function adviseOnEntities(input: string, report: Report): void {
  const end = indexBefore(input, "#", 0, input.length);
  const start = indexBefore(input, "?", 0, end);
  for (const { 0: entity, index } of input.slice(start, end).matchAll(/&(?:amp;){1,16}/g)) {
    if (report.warnings.length === MAX_PROBLEMS) return;
    const message = '"&amp;" is how HTML writes "&", and here it starts the name of a parameter';
    report.warning("entity-in-query", start + index, start + index + entity.length, message);
  }
}

/** RFC 3987 §5.3.3: an internationalised host should pass ToASCII. */
function adviseOnIdn({ host }: Uri, input: string, report: Report): void {
  if (host === null || isAscii(host)) return;
  const start = input.indexOf(host);
  if (start < 0 || regNameToAscii(host) !== null) return;
  report.warning("domain-to-ASCII", start, start + host.length, "the host is not a domain name (UTS #46)");
}
