// Tests a row against the conditions of `filter`.
import { whyNotPublicHost } from "../../meaning/sites/public-host.js";
import { cut } from "../../syntax/core/text.js";
import { decodeReadable } from "../../syntax/percent/readable.js";
import { split } from "../../syntax/uri/split.js";
import { hostOf } from "../keys/by-host.js";
import type { Test } from "../keys/keyer.js";
import { Pattern } from "../pattern.js";
import { beforeRules } from "./before-rules.js";
import { blockTestOf } from "./blocklist.js";
import type { Criteria } from "./conditions.js";
import { plainHost } from "./plain-host.js";
import { rulingsBy } from "./robots.js";
import { scopeTestOf } from "./scope.js";
import { trapIn } from "./traps.js";

function whyNotPublic(uri: string, input = uri): string {
  if (!/^https?:/i.test(uri)) return "its scheme is not http or https";
  const host = plainHost(hostOf(uri) ?? "");
  // The row is written out unchanged, and an RFC parser reads the host of http://example.com\@127.0.0.1/ as 127.0.0.1.
  if (/^[^/?#]*\/\/[^/?#]*\\/.test(input) && plainHost(split(input).host ?? host) !== host)
    return "parsers disagree on its host";
  const reason = whyNotPublicHost(host);
  return reason === undefined ? "" : `its host ${reason}`;
}

function explained(flag: string, reason: string): string {
  return reason && `${flag}: ${reason}`;
}

function fileOf(path: string): string {
  return decodeReadable(cut(path.slice(path.lastIndexOf("/") + 1), ";")[0]).toLowerCase();
}

/**
 * Tests `block` and `robots` on the URL before the rules, which may remove the very part that is listed, such as
 * "www.".
 */
function fetchedTestOf({ block, robots }: Criteria): Test {
  const blockerOf = block && blockTestOf(block);
  const rulingOn = robots && rulingsBy(robots);
  return (uri, spelling) => {
    const fetched = spelling?.options.rules?.length && spelling.input !== uri ? beforeRules(spelling) : uri;
    const blocker = blockerOf && (blockerOf(fetched) || (fetched !== uri && blockerOf(uri)));
    if (blocker) return explained("--block", blocker);
    const ruling = rulingOn?.(fetched);
    return ruling?.allows === false ? ruling.reason : "";
  };
}

function testsOf(criteria: Criteria): Test[] {
  const { schemes, scopes, endings, match, noTraps, block, robots } = criteria;
  const tests: Test[] = [];
  const require = (flag: string, meets: (uri: string) => boolean): unknown =>
    tests.push((uri) => (meets(uri) ? "" : flag));
  const patterns = match?.map((regex) => new Pattern(regex));

  if (schemes) require("--scheme", (uri) => schemes.includes(split(uri).scheme?.toLowerCase() ?? ""));
  for (const { option, scope } of scopes) require(`--${option}`, scopeTestOf(scope));
  if (endings) require("--ext", (uri) => endings.some((ending) => fileOf(split(uri).path).endsWith(ending)));
  if (patterns) require("--match", (uri) => patterns.some((pattern) => pattern.test(uri)));
  if (criteria.public) tests.push((uri, spelling) => explained("--public", whyNotPublic(uri, spelling?.input)));
  if (noTraps) tests.push((uri) => explained("--no-traps", trapIn(uri, split(uri).path)));
  if (block || robots) tests.push(fetchedTestOf(criteria));
  return tests;
}

/**
 * Returns a test that gives "" for a row that meets the conditions, and otherwise names the first that the row fails.
 */
export function verdictOf(criteria: Criteria): Test {
  const tests = testsOf(criteria);
  return (uri, spelling) => {
    for (const test of tests) {
      const verdict = test(uri, spelling);
      if (verdict !== "") return verdict;
    }
    return "";
  };
}
