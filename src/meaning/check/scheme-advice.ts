import { UriError } from "../../syntax/core/error.js";
import { type Problem, Report } from "../../syntax/core/problem.js";
import { schemeOf } from "../../syntax/uri/split.js";
import type { Uri } from "../../syntax/uri/uri.js";
import { restoreSpans, strip } from "../../syntax/whatwg/strip.js";
import { adviseOnFtp } from "../schemes/ftp.js";
import { adviseOnGeo } from "../schemes/geo.js";
import { adviseOnGopher } from "../schemes/gopher.js";
import { refuseHazard } from "../schemes/hazard.js";
import { adviseOnHttp } from "../schemes/http.js";
import { adviseOnMailto } from "../schemes/mailto.js";
import { adviseOnPack } from "../schemes/pack.js";
import { readerNamed } from "../schemes/readers.js";
import type { SchemeAdvice } from "../schemes/scheme.js";
import { adviseOnTel } from "../schemes/tel.js";
import { adviseOnUrn } from "../schemes/urn.js";
import { adviseOnWais } from "../schemes/wais.js";

const ADVICE = new Map<string, SchemeAdvice>([
  ["http", adviseOnHttp],
  ["https", adviseOnHttp],
  ["ftp", adviseOnFtp],
  ["geo", adviseOnGeo],
  ["gopher", adviseOnGopher],
  ["mailto", adviseOnMailto],
  ["pack", adviseOnPack],
  ["wais", adviseOnWais],
  ["tel", adviseOnTel],
  ["urn", adviseOnUrn],
]);

/** These have free text in their fields, and no use for a fragment (RFC 6068 §2, BEP 9, RFC 4516 §2). */
const WITHOUT_FRAGMENT = new Set(["mailto", "magnet", "ldap"]);

/** There is no fix: escaping the "#" would bring to life what follows it, such as a "&bcc=". */
function adviseOnFragment(scheme: string, text: string, report: Report): void {
  const start = text.indexOf("#");
  if (start < 0) return;
  // A data URL may have a fragment, but one with markup in it is the rest of the document.
  const isCut = scheme === "data" ? /[<>{}]|%3[CE]|%7[BD]/i.test(text.slice(start)) : WITHOUT_FRAGMENT.has(scheme);
  if (isCut)
    report.warning("field-irregular", start, start + 1, '"#" cuts off what follows it; in a field, write "%23"');
}

/** The constraints of the identifier's scheme, as warnings. */
export function adviseOnScheme({ standard }: Uri, input: string, report: Report): void {
  // XML Schema rules out checks by scheme.
  if (standard.startsWith("anyuri")) return;
  const text = standard === "whatwg" ? strip(input) : input;
  const scheme = schemeOf(text)?.toLowerCase() ?? "";
  const found = new Report();
  adviseOnFragment(scheme, text, found);
  try {
    const reader = readerNamed(scheme);
    const fields = reader?.parse(text);
    ADVICE.get(scheme)?.(text, found);
    if (reader && fields) refuseHazard(reader, fields, text);
  } catch (error) {
    if (!(error instanceof UriError)) throw error;
    found.warning(error.code, error.start, error.end, `${scheme}: ${error.message}`);
  }

  const placed = text === input ? found : new Report();
  if (placed !== found) restoreSpans(input, found, placed);
  for (const problem of placed.warnings.filter((warning) => isNews(warning, report))) report.add(problem);
}

/** What the standard has already pointed at needs no second warning, but a password or a hazard deserves its own. */
function isNews({ code, start, end }: Problem, { warnings }: Report): boolean {
  const repeats = (known: Problem): boolean =>
    (known.start <= start && end <= known.end) || (start <= known.start && known.start < end);
  return code === "password-in-url" || code === "field-unsafe" || !warnings.some(repeats);
}
