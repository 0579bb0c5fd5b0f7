import type { DroppedParam } from "../normalize/built-in.js";
import { filterPairs, nameIn } from "./pairs.js";

const SUFFIXES = { any: "[^=&]*", letters: "[a-z]*" };
const DIGITS = { hex: "[\\da-f]", alphanumeric: "[a-z\\d]" };

function sourceOf({ name, suffix, value }: DroppedParam): string {
  const start = name.replace(/[.$]/g, "\\$&") + (suffix === undefined ? "" : SUFFIXES[suffix]);
  return value === undefined
    ? `${start}(?![^=&])`
    : `${start}=${DIGITS[value.digits]}{${value.min},${value.max}}(?![^&])`;
}

/** Finds one of the parameters in a query. With the `start` "^" it tests a single pair, and looks no further. */
function patternOf(params: readonly DroppedParam[], start = "(?:^|&)"): RegExp {
  return new RegExp(`${start}(?:${params.map(sourceOf).join("|")})`, "i");
}

function appliesIn(url: string, query: string, { beside, unlessUrlHas = [] }: DroppedParam): boolean {
  if (beside !== undefined && !query.split("&").some((pair) => nameIn(pair).toLowerCase() === beside)) return false;
  return !unlessUrlHas.some((text) => url.toLowerCase().includes(text));
}

function either(test: (pair: string) => boolean, pattern: RegExp): (pair: string) => boolean {
  return (pair) => test(pair) || pattern.test(pair);
}

/** Gives a function that drops the parameters of a table from the query of `url`, and gives null if none is left. */
export function paramFilter(params: readonly DroppedParam[]): (query: string, url: string) => string | null {
  const isConditional = ({ beside, unlessUrlHas }: DroppedParam): boolean => (beside ?? unlessUrlHas) !== undefined;
  const anyListed = patternOf(params);
  const unconditional = patternOf(
    params.filter((param) => !isConditional(param)),
    "^",
  );
  const conditional = params.filter(isConditional).map((param) => ({ param, pattern: patternOf([param]) }));

  const isAlwaysListed = (pair: string): boolean => unconditional.test(pair);

  function testFor(query: string, url: string): (pair: string) => boolean {
    let isListed = isAlwaysListed;
    for (const { param, pattern } of conditional)
      if (pattern.test(query) && appliesIn(url, query, param)) isListed = either(isListed, pattern);
    return isListed;
  }

  function withoutParams(query: string, isListed: (pair: string) => boolean): string | null {
    // Some servers also separate parameters by ";", so what follows one may select the page.
    const hidesAnother = (pair: string): boolean =>
      pair.includes(";") && pair.split(";").some((piece) => piece !== "" && !isListed(piece));
    return filterPairs(query, (pair) => !isListed(pair) || hidesAnother(pair));
  }

  return (query, url) => (anyListed.test(query) ? withoutParams(query, testFor(query, url)) : query);
}
