import type { Rule } from "../../meaning/normalize/options.js";
import { builtInRule } from "../../meaning/rules/web-rule.js";
import { cut } from "../../syntax/core/text.js";
import type { Uri } from "../../syntax/uri/uri.js";
import { Keyer, type KeyOptions } from "../keys/keyer.js";
import type { RedirectGraph } from "./graph.js";

/**
 * The keyer for a map's URLs. Its keys are what `followRule` looks up: normal forms under the other rules, as strict
 * URIs.
 */
export function keyerOfMap({ standard, level, idna, rules, base, defaultScheme }: KeyOptions): Keyer {
  return new Keyer({ standard, level, idna, rules, base, defaultScheme }, { project: (uri) => uri });
}

/**
 * A rule that replaces a URL by the end of its chain of redirects. A URL that leads to a loop or a conflict is
 * unchanged.
 */
export function followRule(graph: RedirectGraph): Rule {
  function finalOf(uri: string): string | undefined {
    const [request, fragment] = cut(uri, "#");
    const own = graph.from(uri);
    const first = own < 0 && fragment !== null ? graph.from(request) : own;
    const ending = first < 0 ? undefined : graph.endingOf(first);
    if (ending === undefined || "problem" in ending) return undefined;
    const { absolute } = graph.targetOf(ending.last);
    // RFC 9110 §10.2.2: a target without a fragment inherits that of the request.
    return own < 0 && !absolute.includes("#") ? `${absolute}#${fragment}` : absolute;
  }
  function apply(uri: Uri): Uri {
    const final = finalOf(uri.definition.toUri(uri) ?? uri.href);
    return (final !== undefined && uri.definition.parse(final, null)) || uri;
  }
  // The graph is not plain data, so the rule has no spec and cannot be sent to another thread.
  return builtInRule("follow", apply, { spec: undefined, probe: (url) => finalOf(url) !== undefined });
}
