import { UNRESERVED } from "../../syntax/core/char-set.js";
import { MAX_PROBLEMS } from "../../syntax/core/limits.js";
import { type Problem, Report } from "../../syntax/core/problem.js";
import { decodeUnreserved } from "../../syntax/percent/normalize.js";
import { underDefaultScheme } from "../../syntax/uri/default-scheme.js";
import type { Uri } from "../../syntax/uri/uri.js";
import { restoreSpans, strip } from "../../syntax/whatwg/strip.js";
import { labelsOf } from "../display/host.js";
import { innerHosts, writtenHost } from "./written-hosts.js";

const MAY_BE_INTERNATIONAL = /xn--|[%\x80-\uFFFF]/i;

const WARNINGS = [
  ["mixed-script-host", "a label of the host mixes scripts, or has characters that names do not use"],
  ["look-alike-host", "a label of the host imitates Latin letters or digits"],
] as const;

function judge(host: string, { start, end }: Pick<Problem, "start" | "end">, report: Report): void {
  if (report.warnings.length === MAX_PROBLEMS || !MAY_BE_INTERNATIONAL.test(host)) return;
  const faults = labelsOf(decodeUnreserved(host, UNRESERVED))?.map(({ fault }) => fault);
  for (const [code, message] of WARNINGS) if (faults?.includes(code)) report.warning(code, start, end, message);
}

/** Runs `search` on the input less what the URL Standard ignores, and reports at the places in the input itself. */
function inStripped(input: string, report: Report, search: (text: string, found: Report) => void): void {
  const found = new Report();
  search(strip(input), found);
  restoreSpans(input, found, report);
}

function judgeInnerHosts(text: string, report: Report): void {
  if (MAY_BE_INTERNATIONAL.test(text)) for (const domain of innerHosts(text)) judge(domain.text, domain, report);
}

/** Warns of a host, or of a recipient's domain, that could pass for another. */
export function adviseOnHosts({ host, standard }: Uri, input: string, report: Report): void {
  if (host === null) inStripped(input, report, judgeInnerHosts);
  else if (MAY_BE_INTERNATIONAL.test(host)) {
    inStripped(input, report, (text, found) => {
      const written = writtenHost(text, standard === "whatwg");
      // A host that comes from the base has no place in the input.
      const isOwn = written !== undefined && MAY_BE_INTERNATIONAL.test(written.text);
      judge(host, isOwn ? written : { start: 0, end: text.length }, found);
    });
  }
}

/** The same for input that is in error. Once it is mended its host will be the one that a browser finds. */
export function adviseOnHostsOfInvalid(input: string, report: Report, defaultScheme?: string): void {
  // Under `strict` or `absolute`, input can be refused after it has had its advice.
  const isSettled = ({ code }: Problem): boolean => code === "too-long" || WARNINGS.some(([known]) => known === code);
  if (report.errors.some(isSettled) || report.warnings.some(isSettled)) return;
  underDefaultScheme(input, defaultScheme, report, (text, found) =>
    inStripped(text, found as Report, judgeWrittenHosts),
  );
}

function judgeWrittenHosts(text: string, report: Report): void {
  const written = writtenHost(text, true);
  if (written === undefined) judgeInnerHosts(text, report);
  else judge(written.text, written, report);
}
