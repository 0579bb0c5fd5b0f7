import { type Components, componentsOf } from "../../syntax/uri/components.js";
import { compose } from "../../syntax/uri/compose.js";
import type { Uri } from "../../syntax/uri/uri.js";
import type { BuiltIn, RuleSpec, Trigger } from "../normalize/built-in.js";
import type { Rule } from "../normalize/options.js";

type Rewritable = "userinfo" | "host" | "path" | "query" | "fragment";

export function isWeb({ scheme, host }: Uri): boolean {
  return (scheme === "https" || scheme === "http") && host !== null;
}

/** A rule of the package's own. By default its name is all the data that it needs. */
export function builtInRule(
  name: string,
  apply: Rule["apply"],
  trigger?: Trigger,
  known: Pick<BuiltIn, "spec"> = { spec: { name } },
): Rule {
  return Object.freeze({ name, apply, builtIn: { apply, trigger, ...known } });
}

/**
 * A rule that rewrites one component of http and https URLs. `change` only removes or reorders what is there, so the
 * result needs no parsing.
 */
export function ruleOn<Name extends Rewritable>(
  component: Name,
  name: string,
  change: (text: string) => Components[Name],
  trigger?: Trigger,
  spec: RuleSpec = { name },
): Rule {
  return builtInRule(name, (uri) => withComponent(uri, component, change), trigger, { spec });
}

/** `uri[component]`, which with a varying name is a slow look-up that every rule would pay for on every URL. */
function textOf(uri: Uri, component: Rewritable): string | null {
  if (component === "query") return uri.query;
  if (component === "path") return uri.path;
  if (component === "host") return uri.host;
  return component === "fragment" ? uri.fragment : uri.userinfo;
}

export function withComponent<Name extends Rewritable>(
  uri: Uri,
  component: Name,
  change: (text: string) => Components[Name],
): Uri {
  const text = textOf(uri, component);
  const changed = text === null ? null : change(text);
  if (changed === text || !isWeb(uri)) return uri;
  const components = componentsOf(uri);
  components[component] = changed as Components[Name];
  return compose(uri.definition, components);
}

/** The query with only the pairs that `keep` accepts, each as it was written; null if none is left. */
export function filterPairs(query: string, keep: (pair: string) => boolean): string | null {
  const kept = query.split("&").filter(keep);
  return kept.length === 0 ? null : kept.join("&");
}

/** The name of a pair, as written. */
export function nameIn(pair: string): string {
  const index = pair.indexOf("=");
  return index < 0 ? pair : pair.slice(0, index);
}
