// The rule `keep-parts`, for sites on which a few parts of a URL select the page (docs/reference/rule-files.md).
import { cut } from "../../syntax/core/text.js";
import { componentsOf } from "../../syntax/uri/components.js";
import { compose } from "../../syntax/uri/compose.js";
import type { Uri } from "../../syntax/uri/uri.js";
import type { Rule } from "../normalize/options.js";
import { isSealed } from "../normalize/sealed.js";
import { builtInRule, componentIn, isWeb, nameIn } from "./web-rule.js";

/** A number may say how many digits it has at least, as in {id:5}. */
const PLACEHOLDER = /\{([a-z][a-z\d]{0,31})(?::([1-9]))?\}/g;
/** What is valid in a path and in a query under every standard, and sets nothing apart in either. */
const NAME = "[\\w.~%,:@!$'()-]+";

type Parts = Record<string, string>;

/** A path, and the parameters that must go with it. `T` is the text of each, or what matches that. */
interface Pattern<T> {
  readonly path: T;
  readonly params: ReadonlyMap<string, T>;
}

function split(pattern: string): Pattern<string> {
  const [path, query] = cut(pattern, "?");
  return { path, params: new Map(query?.split("&").map((pair) => [nameIn(pair), cut(pair, "=")[1] ?? ""])) };
}

const namesIn = (pattern: string): string[] => Array.from(pattern.matchAll(PLACEHOLDER), ([, name]) => name as string);
const isNumber = (name: string): boolean => name.startsWith("id");

/** Says what is wrong with a pattern, if anything. Its limits keep matching linear, and the result a valid URL. */
export function faultInPattern(pattern: string, first: string): string | undefined {
  const { path, params } = split(pattern);
  const names = namesIn(pattern).sort();
  const pairs = cut(pattern, "?")[1]?.split("&") ?? [];
  if (!path.startsWith("/")) return 'must start with "/"';
  const stranger = /[^\w.~%,:@!$'()*+;=/?&-]|%(?![\dA-F]{2})/.exec(pattern.replace(PLACEHOLDER, ""))?.[0];
  if (stranger !== undefined) return `must have an escape for ${JSON.stringify(stranger)}, in upper case`;
  if (/\/\.\.?(?:\/|$)/.test(path)) return "has a dot segment, as no normal form has";
  if (pairs.length !== params.size || pairs.some((pair) => !/^[^=*{]+=/.test(pair)))
    return "must have each parameter once, with a name and a value";
  if (names.length === 0) return "needs a part to keep, such as {id} or {name}";
  if (new Set(names).size < names.length || `${names}` !== `${namesIn(first).sort()}`)
    return "must have the same parts as the first pattern, each once";
  for (const piece of [...path.split("/"), ...params.values()]) {
    const numbers = namesIn(piece).filter(isNumber).length;
    const texts = namesIn(piece).length - numbers + piece.split("*").length - 1;
    if (numbers > 1 || texts > 1) return 'may have one number, and one other part or "*", in each segment';
  }
  return undefined;
}

function matcherOf(text: string): RegExp {
  const partOf = (_: string, name: string, digits = "1"): string =>
    `(?<${name}>${isNumber(name) ? `(?<!\\d|%.?)\\d{${digits},32}(?!\\d)` : `(?!\\.\\.?(?:/|$))${NAME}`})`;
  return new RegExp(
    `^${text
      .replace(/[.$()+?]/g, "\\$&")
      .replaceAll("*", "[^/]+")
      .replace(PLACEHOLDER, partOf)}$`,
  );
}

/** The parts of a path and its pairs, if they match. */
function partsIn({ path, params }: Pattern<RegExp>, text: string, pairs: readonly string[]): Parts | undefined {
  const match = path.exec(text);
  if (match === null) return undefined;
  const parts = { ...match.groups };
  for (const [name, matcher] of params) {
    const [pair, again] = pairs.filter((each) => nameIn(each) === name);
    const value = pair === undefined || again !== undefined ? null : matcher.exec(pair.slice(name.length + 1));
    if (value === null) return undefined;
    Object.assign(parts, value.groups);
  }
  return parts;
}

/** Writes a URL that matches any of the patterns as the first does. Parameters that its pattern does not name stay. */
export function keepParts(patterns: readonly string[]): Rule {
  const target = split(patterns[0] as string);
  const matchers = patterns.map(split).map(({ path, params }) => ({
    path: matcherOf(path),
    params: new Map(Array.from(params, ([name, value]) => [name, matcherOf(value)])),
  }));

  function rewritten(uri: Uri, matcher: Pattern<RegExp>, parts: Parts, pairs: readonly string[]): Uri {
    const fill = (text: string): string => text.replace(PLACEHOLDER, (_, name) => parts[name] as string);
    const others = pairs.filter((pair) => !matcher.params.has(nameIn(pair)));
    if (others.some((pair) => target.params.has(nameIn(pair)))) return uri;
    const own = Array.from(target.params, ([name, value]) => `${name}=${fill(value)}`);
    const path = fill(target.path);
    // Pairs that are right stay in their order, or this rule would undo the one that sorts them.
    const isQueryRight = own.length + others.length === pairs.length && own.every((pair) => pairs.includes(pair));
    if (isQueryRight && path === uri.path) return uri;
    const query = isQueryRight ? uri.query : [...own, ...others].join("&") || null;
    return compose(uri.definition, { ...componentsOf(uri), path, query });
  }

  function apply(uri: Uri): Uri {
    const pairs = uri.query?.split("&") ?? [];
    for (const matcher of matchers) {
      const parts = partsIn(matcher, uri.path, pairs);
      if (parts !== undefined) return isWeb(uri) && !isSealed(uri) ? rewritten(uri, matcher, parts, pairs) : uri;
    }
    return uri;
  }

  const probe = (url: string): boolean => matchers.some(({ path }) => path.test(componentIn(url, "path") as string));
  return builtInRule("keep-parts", apply, { probe });
}
