import { nameIn } from "../../meaning/rules/pairs.js";
import { keptPairs } from "../../meaning/rules/rule-factories.js";
import { decodeField } from "../../meaning/rules/web-rule.js";
import { UNRESERVED } from "../../syntax/core/char-set.js";
import { indexBefore } from "../../syntax/core/text.js";
import { escapeData } from "../../syntax/percent/escape.js";

/** One name in the query of one URL. */
export interface Param {
  /** The name in one standard spelling, however the URL escapes it. */
  readonly name: string;
  readonly values: string[];
  /** The URL as the rule `drop-params` leaves it. */
  without: string | undefined;
}

/** Each name costs a copy of the URL, so a URL with more names, or a longer URL, is not counted in any saving. */
const MAX_NAMES = 64;
const MAX_LENGTH = 8192;

const NONE: readonly Param[] = [];
const IN_NAME = `${UNRESERVED}!$'()*,;:@/?`;

function spellingOf(name: string): string {
  return /[%+]/.test(name) ? escapeData(decodeField(name), IN_NAME) : name;
}

/** The parameters of an http(s) URL. Names are read from `starred`, since a secret may extend into a name. */
export function paramsIn(uri: string, starred: string): readonly Param[] {
  const mark = uri.indexOf("?");
  const end = mark < 0 ? 0 : indexBefore(uri, "#", 0, uri.length);
  if (end <= mark + 1 || !/^https?:/.test(uri)) return NONE;
  const query = uri.slice(mark + 1, end);
  const params = new Map<string, Param>();
  let start = mark + 1;
  for (const pair of query.split("&")) {
    const { length } = nameIn(pair);
    const name = spellingOf(starred.slice(start, start + length));
    start += pair.length + 1;
    if (name === "") continue;
    if (!params.has(name)) params.set(name, { name, values: [], without: undefined });
    params.get(name)?.values.push(pair.slice(length + 1));
  }
  for (const param of params.size <= MAX_NAMES && uri.length <= MAX_LENGTH ? params.values() : []) {
    const rest = keptPairs(query, (pair) => spellingOf(nameIn(pair)) !== param.name);
    if (rest !== query) param.without = uri.slice(0, mark) + (rest === null ? "" : `?${rest}`) + uri.slice(end);
  }
  return [...params.values()];
}
