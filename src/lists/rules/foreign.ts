import type { Probe } from "../../meaning/normalize/built-in.js";
import type { Rule } from "../../meaning/normalize/options.js";
import type { Site } from "../../meaning/rules/rule-set.js";
import { builtInRule, isWeb } from "../../meaning/rules/web-rule.js";

/** Another project's rule file, as our rules. */
export interface Translation {
  readonly sites: readonly Site[];
  /** The reason for each entry that could not be translated. */
  readonly leftOut: readonly string[];
}

/** Many of those projects' regexes take quadratic time, so a longer URL is left alone. */
const MAX_LENGTH = 8192;

export function foreignRule(name: string, apply: Rule["apply"], probe: Probe): Rule {
  return builtInRule(name, (uri) => (isWeb(uri) && uri.href.length <= MAX_LENGTH ? apply(uri) : uri), {
    probe: (url) => url.length <= MAX_LENGTH && probe(url),
  });
}
