import { UriError } from "../../syntax/core/error.js";
import { type Problem, Report } from "../../syntax/core/problem.js";
import { schemeOf } from "../../syntax/uri/split.js";
import type { Uri } from "../../syntax/uri/uri.js";
import { restoreSpans, strip } from "../../syntax/whatwg/strip.js";
import { adviseOnHttp } from "../schemes/http.js";
import { schemeNamed } from "../schemes/parse-scheme.js";
import type { SchemeAdvice } from "../schemes/scheme.js";
import { adviseOnTel } from "../schemes/tel.js";
import { adviseOnUrn } from "../schemes/urn.js";

const ADVICE = new Map<string, SchemeAdvice>([
  ["http", adviseOnHttp],
  ["https", adviseOnHttp],
  ["tel", adviseOnTel],
  ["urn", adviseOnUrn],
]);

/** The constraints of the identifier's scheme, as warnings. */
export function adviseOnScheme({ standard }: Uri, input: string, report: Report): void {
  // XML Schema rules out checks by scheme.
  if (standard.startsWith("anyuri")) return;
  const text = standard === "whatwg" ? strip(input) : input;
  const scheme = schemeOf(text)?.toLowerCase() ?? "";
  const found = new Report();
  try {
    schemeNamed(scheme)?.parse(text);
    ADVICE.get(scheme)?.(text, found);
  } catch (error) {
    if (!(error instanceof UriError)) throw error;
    found.warning(error.code, error.start, error.end, `${scheme}: ${error.message}`);
  }

  const placed = text === input ? found : new Report();
  if (placed !== found) restoreSpans(input, found, placed);
  for (const problem of placed.warnings) if (isNews(problem, report)) report.add(problem);
}

/** What the standard has already pointed at needs no second warning, but a password deserves its own. */
function isNews({ code, start, end }: Problem, { warnings }: Report): boolean {
  const repeats = (known: Problem): boolean =>
    (known.start <= start && end <= known.end) || (start <= known.start && known.start < end);
  return code === "password-in-url" || !warnings.some(repeats);
}
