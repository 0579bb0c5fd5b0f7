import { indexBefore } from "../../syntax/core/text.js";
import { decodeReadable } from "../../syntax/percent/readable.js";
import { type Components, componentsOf } from "../../syntax/uri/components.js";
import { compose } from "../../syntax/uri/compose.js";
import type { Uri } from "../../syntax/uri/uri.js";
import type { BuiltIn, Edit } from "../normalize/built-in.js";
import type { Rule } from "../normalize/options.js";
import { isSealed } from "../normalize/sealed.js";

export { filterPairs, nameIn } from "./pairs.js";

type Rewritable = "userinfo" | "host" | "path" | "query" | "fragment";
type Change<Name extends Rewritable> = (text: string, url: string) => Components[Name];

export function isWeb({ scheme, host }: Uri): boolean {
  return (scheme === "https" || scheme === "http") && host !== null;
}

/** A rule of the package's own. By default its name is all the data that it needs. */
export function builtInRule(name: string, apply: Rule["apply"], known: Partial<BuiltIn> = {}): Rule {
  return Object.freeze({ name, apply, builtIn: { spec: { name }, ...known, apply } });
}

/** An edit that gives only what is valid in its component, so that the result needs no parsing. */
export function editOf<Name extends Rewritable>(component: Name, change: Change<Name>): Edit & { component: Name } {
  return { component, change };
}

/** A rule that makes these edits to http and https URLs. */
export function ruleOfEdits(
  name: string,
  edits: readonly (Edit & { component: Rewritable })[],
  known: Partial<BuiltIn> = {},
): Rule {
  function apply(uri: Uri): Uri {
    let current = uri;
    for (const { component, change } of edits) current = withComponent(current, component, change);
    return current;
  }
  function probe(url: string): boolean {
    for (const { component, change } of edits) {
      const text = componentIn(url, component);
      if (text !== null && change(text, url) !== text) return true;
    }
    return false;
  }
  return builtInRule(name, apply, { probe, ...known, edits });
}

/** A rule that rewrites one component of http and https URLs. */
export function ruleOn<Name extends Rewritable>(
  component: Name,
  name: string,
  change: Change<Name>,
  known?: Partial<BuiltIn>,
): Rule {
  return ruleOfEdits(name, [editOf(component, change)], known);
}

/** A component of a URL that `isNormalUrl` accepts, which has a path and neither a user nor a port. */
export function componentIn(url: string, component: Rewritable): string | null {
  const pathStart = url.indexOf("/", "https://".length);
  if (component === "host") return url.slice(url[4] === "s" ? "https://".length : "http://".length, pathStart);
  const queryEnd = indexBefore(url, "#", pathStart, url.length);
  const pathEnd = indexBefore(url, "?", pathStart, queryEnd);
  if (component === "path") return url.slice(pathStart, pathEnd);
  if (component === "query") return pathEnd < queryEnd ? url.slice(pathEnd + 1, queryEnd) : null;
  return component === "fragment" && queryEnd < url.length ? url.slice(queryEnd + 1) : null;
}

/** `uri[component]`, which with a varying name is a slow look-up that every rule would pay for on every URL. */
function textOf(uri: Uri, component: Rewritable): string | null {
  if (component === "query") return uri.query;
  if (component === "path") return uri.path;
  if (component === "host") return uri.host;
  return component === "fragment" ? uri.fragment : uri.userinfo;
}

export function withComponent<Name extends Rewritable>(uri: Uri, component: Name, change: Change<Name>): Uri {
  const text = textOf(uri, component);
  const changed = text === null ? null : change(text, uri.href);
  if (changed === text || !isWeb(uri)) return uri;
  if (component !== "host" && component !== "userinfo" && isSealed(uri)) return uri;
  const components = componentsOf(uri);
  components[component] = changed as Components[Name];
  return compose(uri.definition, components);
}

/** A name or a value of a query, as a server reads it. */
export function decodeField(text: string): string {
  return text.includes("%") || text.includes("+") ? decodeReadable(text.replaceAll("+", " ")) : text;
}
