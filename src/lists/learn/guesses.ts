import type { Rule } from "../../meaning/normalize/options.js";
import { isStamp, UNWRITABLE } from "../../meaning/rules/site-rules.js";
import { decodeField, nameIn } from "../../meaning/rules/web-rule.js";
import type { Uri } from "../../syntax/uri/uri.js";
import { Member } from "../rules/member.js";
import { type RuleEntry, ruleIn } from "../rules/own-format.js";

// Guesses the rules that would merge two URLs that are known to be the same page.

export const ruleFor = (entry: RuleEntry): Rule => ruleIn(new Member(entry));

/** The usual rules for paths, in the order in which they apply. */
const TIDYING = ["merge-slashes", "drop-directory-index", "drop-trailing-slash", "lowercase-path"].map(
  (rule) => [{ rule }, ruleFor({ rule })] as const,
);

const extensionOf = (path: string): string | undefined => /[^/.]\.([a-z][a-z\d]{1,5})$/i.exec(path.slice(-8))?.[1];

/** The fewest of the usual rules that make two paths equal. */
function tidying(a: Uri, b: Uri): RuleEntry[] | undefined {
  const extensions = [...new Set([extensionOf(a.path), extensionOf(b.path)])].filter((each) => each !== undefined);
  const entries = extensions.map((extension): RuleEntry => ({ rule: "drop-extension", extensions: [extension] }));
  let steps = [
    ...TIDYING.slice(0, 3),
    ...entries.map((entry) => [entry, ruleFor(entry)] as const),
    ...TIDYING.slice(3),
  ];
  const meet = (some: typeof steps): boolean => {
    const pathOf = (start: Uri): string => some.reduce((uri, [, rule]) => rule.apply(uri), start).path;
    return pathOf(a) === pathOf(b);
  };
  if (!meet(steps)) return undefined;
  for (const step of steps.toReversed()) {
    const fewer = steps.filter((other) => other !== step);
    if (meet(fewer)) steps = fewer;
  }
  return steps.map(([entry]) => entry);
}

const DELIMITER = /^[/._~;,-]$/;

/** Delimiters, and the words between them. A version such as 4.1 is one word. */
const tokensOf = (path: string): string[] => path.match(/[/._~;,-]|(?:[^/._~;,-]|\.(?=\d)(?<=\d\.)){1,256}/g) ?? [];

/** A `replace-path` rule for the part in which two paths differ, including the delimiters around that part. */
function substitution(a: string, b: string): RuleEntry[] | undefined {
  const isLonger = a.length > b.length || (a.length === b.length && a > b);
  const long = tokensOf(isLonger ? a : b);
  const short = tokensOf(isLonger ? b : a);
  const isWord = (token: string | undefined): boolean => token !== undefined && !DELIMITER.test(token);
  let start = 0;
  let end = 0;
  while (start < short.length && long[start] === short[start]) start++;
  while (start + end < Math.min(short.length, long.length) && long.at(-1 - end) === short.at(-1 - end)) end++;
  // Two paths without a word in common say nothing about others.
  if (![...long.slice(0, start), ...long.slice(long.length - end)].some(isWord)) return undefined;
  // A bare delimiter needs the word before it, as in "story_" for "story/".
  if (!long.slice(start, long.length - end).some(isWord) && isWord(long[start - 1])) start--;
  if (start > 0 && !isWord(long[start - 1])) start--;
  if (end > 0 && !isWord(long.at(-end))) end--;
  // A change inside a segment keeps its neighbouring words, since "control-de-peso" is no evidence about
  // "fin-de-semana".
  if (start > 0 && end > 0 && !long.slice(start, long.length - end).includes("/")) {
    start--;
    end--;
  }
  const piece = (tokens: string[]): string => tokens.slice(start, tokens.length - end).join("");
  const from = piece(long);
  const to = piece(short);
  const at = start === 0 ? "start" : end === 0 ? "end" : undefined;
  // Two years or two versions of a site share many files without being the same, so a change of number is no rule.
  const isRenumbering = from.replace(/[\d.]+/g, "0") === to.replace(/[\d.]+/g, "0");
  return from.length > 64 || to.includes(from) || UNWRITABLE.test(to) || isRenumbering
    ? undefined
    : [{ rule: "replace-path", from, to, ...(at && { at }) }];
}

function inQueries(a: string | null, b: string | null, extension: string | undefined): RuleEntry[] {
  const left = new Set(a?.split("&"));
  const added = [...new Set(b?.split("&"))].filter((pair) => !left.delete(pair));
  const odd = [...left, ...added];
  // `drop-params` takes what follows a ";" for another parameter if it has a "=".
  const piecesOf = (pair: string): string[] =>
    pair.split(";").filter((piece, index) => index === 0 || piece.includes("="));
  const pieces = odd.some((pair) => pair.includes(";")) ? odd.flatMap(piecesOf) : odd;
  const names = new Set(pieces.map((piece) => decodeField(nameIn(piece))));
  // A stamp, such as a cache buster, never repeats, so the rule drops all stamps and not just this value.
  if (extension && odd.length > 0 && odd.every(isStamp)) return [{ rule: "drop-stamps", extensions: [extension] }];
  const entries = [...names].map(
    (name): RuleEntry => (name === "" ? { rule: "drop-empty-params" } : { rule: "drop-params", params: [name] }),
  );
  // The parameter may matter, with this value as its default, so `drop-pairs` is guessed too.
  return odd.length === 1 && odd[0]?.includes("=") ? [...entries, { rule: "drop-pairs", pairs: odd }] : entries;
}

/** A rule file cannot name such a parameter: "*" would be a wildcard, and "=" or outer white space is an error. */
const isUnwritable = (name: string): boolean => /[*=]/.test(name) || name !== name.trim();

/** The rules that would merge two URLs, or undefined if no kind of rule can. */
export function guessesFor(a: Uri, b: Uri): RuleEntry[] | undefined {
  if (a.port !== b.port || a.fragment !== b.fragment) return undefined;
  const inPath =
    a.path === b.path ? [] : (tidying(a, b) ?? (a.query === b.query ? substitution(a.path, b.path) : undefined));
  const inQuery = a.query === b.query ? [] : inQueries(a.query, b.query, extensionOf(a.path));
  if (inPath === undefined || inQuery.length > 6 || inQuery.some(({ params }) => params?.some(isUnwritable)))
    return undefined;
  return [
    ...(a.scheme === b.scheme ? [] : [{ rule: "force-https" }]),
    ...(a.host === b.host ? [] : [{ rule: "drop-www" }]),
    ...inPath,
    ...inQuery,
  ];
}
