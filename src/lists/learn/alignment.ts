// Finds the parts of a URL that select a page, by aligning URLs of the same page. The idea is from Dasgupta and others
// (2008) and DUSTER: a part that two such URLs share may select the page, and a part that they do not share cannot.
import { faultInPattern } from "../../meaning/rules/keep-parts.js";
import { cut } from "../../syntax/core/text.js";
import type { Uri } from "../../syntax/uri/uri.js";
import type { Candidate, Clusters, Example } from "./candidates.js";
import { groupBy } from "./groups.js";
import { holdsSecret } from "./secrets.js";
import type { Trial } from "./trial.js";

/** A piece of a URL: `fixed` punctuation or a parameter's name, text `shared` with the other URL, or its `own` text. */
interface Piece {
  readonly kind: "fixed" | "shared" | "own";
  readonly text: string;
}

/** An example, with the pieces of both its URLs. */
interface Alignment {
  readonly example: Example;
  readonly sides: readonly [readonly Piece[], readonly Piece[]];
}

/** A URL is aligned only with this many of its cluster's first URLs, which keeps the work linear. */
const NEIGHBOURS = 2;
const MAX_LENGTH = 512;
/** Candidates are limited, since trying each costs a pass over the host's pages. */
const MAX_CANDIDATES = 100;
/** A part must have had this many values before it is taken to select the page. */
const MIN_PAGES = 5;
/** A name needs more values than an id, since names recur in other folders by chance. */
const MIN_NAMED_PAGES = 10;
/** Text must have had this many values to become a wildcard. Two or three values may be languages or versions. */
const MIN_VALUES = 4;

/** A shorter number may match by chance, as page numbers and years do. */
const SURE_DIGITS = 5;
/** A last segment that this many pages share is taken for a sub-page, such as "reviews", and not for a title. */
const MIN_SUBPAGES = 3;

/** A number at the start of a segment, as in t445-title, or else at its end, as in title_445. */
const NUMBERED = [/^([a-z]{0,12})([-_]?)(\d+)(?:([-_.,])(.*))?$/i, /^(.*)([-_.,])(\d+)$/];
const EXTENSION = /\.[a-z][a-z\d]{1,4}$/i;
/** A day, a month or a page; or a year, perhaps with its month and day. */
const DATE = /^(?:[0-2]?\d|3[01]|(?:199|20[0-4])\d(?:[01]\d(?:[0-3]\d)?)?)$/;

const fixed = (text: string): Piece => ({ kind: "fixed", text });
const own = (text: string | undefined): Piece => (text ? { kind: "own", text } : fixed(""));

/** The segments and the values of a URL, each with what stands before it. */
function fieldsOf({ path, query }: Uri): [lead: string, text: string][] {
  const segments = path.split("/").slice(1);
  const pairs = query?.split("&").map((pair) => cut(pair, "=")) ?? [];
  return [
    ...segments.map((text): [string, string] => ["/", text]),
    ...pairs.map(([name, value], index): [string, string] => [`${index === 0 ? "?" : "&"}${name}=`, value ?? "?"]),
  ];
}

/** Splits a field into pieces, none of them marked as shared yet. A file's extension always counts as fixed. */
function split([lead, field]: [string, string]): Piece[] {
  const extension = EXTENSION.exec(field.slice(-6))?.[0] ?? "";
  const text = field.slice(0, field.length - extension.length);
  const match = NUMBERED[0]?.exec(text) ?? NUMBERED[1]?.exec(text);
  if (!match) return [fixed(lead), own(text), fixed(extension)];
  const [, before, opening = "", number, closing = "", after] = match;
  return [fixed(lead), own(before), fixed(opening), own(number), fixed(closing), own(after), fixed(extension)];
}

function piecesOf(uri: Uri, other: Uri): Piece[] {
  const texts = new Set(fieldsOf(other).flatMap((field) => split(field).map(({ text }) => text)));
  const isShared = ({ kind, text }: Piece): boolean => kind === "own" && texts.has(text);
  const all = fieldsOf(uri).flatMap((field) => {
    const pieces = split(field);
    const number = pieces[3];
    // A number that the other URL lacks is only part of a title.
    const whole = number && !isShared(number) ? pieces.slice(1, -1).map(({ text }) => text) : undefined;
    if (whole) return [pieces[0] as Piece, own(whole.join("")), pieces.at(-1) as Piece];
    return pieces.map((piece): Piece => (isShared(piece) ? { ...piece, kind: "shared" } : piece));
  });
  return all.filter(({ text }) => text !== "");
}

/** The first segment of a URL's pieces. */
function folderOf(pieces: readonly Piece[]): string {
  return (
    pieces
      .map(({ text }) => text)
      .join("")
      .split(/[/?]/, 2)[1] ?? ""
  );
}

const sharedIn = (pieces: readonly Piece[]): string[] =>
  pieces.flatMap(({ kind, text }) => (kind === "shared" ? text : []));

/** A text that is equal for all URLs of one pattern. Shared pieces are numbered by their positions in `order`. */
function shapeOf(pieces: readonly Piece[], order: readonly string[] = []): string {
  return pieces
    .map(({ kind, text }) => (kind === "fixed" ? text : kind === "own" ? "*" : `{${order.indexOf(text)}}`))
    .join(" ");
}

function align(example: Example, a: Uri, b: Uri): Alignment | undefined {
  if (a.scheme !== b.scheme || a.host !== b.host || a.port !== b.port || a.path === b.path) return undefined;
  if (Math.max(a.href.length, b.href.length) > MAX_LENGTH) return undefined;
  const sides = [piecesOf(a, b), piecesOf(b, a)] as const;
  const [left, right] = sides.map((pieces) => sharedIn(pieces).sort()) as [string[], string[]];
  if (left.length === 0 || `${left}` !== `${right}` || new Set(left).size < left.length) return undefined;
  const [first, second] = sides.map((pieces) => `${shapeOf(pieces)} ${folderOf(pieces)}`) as [string, string];
  return { example, sides: first <= second ? sides : [sides[1], sides[0]] };
}

/** Aligns each URL that the rules so far have not merged with the earlier URLs of its page. */
function* alignmentsIn(clusters: Clusters, trial: Trial): Generator<Alignment> {
  for (const cluster of clusters) {
    const keyed = [...new Map(cluster.map((page) => [trial.keyOf(page).href, page])).values()];
    for (const [index, page] of keyed.entries()) {
      for (const other of keyed.slice(0, Math.min(index, NEIGHBOURS))) {
        const alignment = align({ pages: [page, other], cost: 1 }, trial.keyOf(page), trial.keyOf(other));
        if (alignment) yield alignment;
      }
    }
  }
}

/**
 * Whether a pattern is specific enough to match only its own pages. With only a name, it would merge /en/a and /de/a.
 */
function isConfined(pattern: string): boolean {
  const digits = Number(/\{id\d?:(\d)/.exec(pattern)?.[1]);
  const hasWord = /[a-z]/i.test(pattern.replace(/\{[^{}]*\}/g, "").replace(EXTENSION, ""));
  return (
    !pattern.startsWith("/*/") || hasWord || digits >= SURE_DIGITS || /\{id[\d:]{0,4}\}[-_,]|[-_,]\{id/.test(pattern)
  );
}

function foldsSubpages({ entry, examples }: Candidate, trial: Trial): boolean {
  const lastOf = ({ path }: Uri): string => path.split("/").findLast(Boolean) ?? "";
  const titles = new Set(examples.flatMap(({ pages }) => pages.map((page) => lastOf(trial.keyOf(page)))));
  const lost = trial
    .movesUnder(entry)
    .flatMap(({ group, key }) => (lastOf(key) === lastOf(group.key) ? [] : lastOf(group.key)));
  return [...groupBy(lost, String)].some(([last, { length }]) => length >= MIN_SUBPAGES && !titles.has(last));
}

/** The patterns that all alignments of one shape match. Empty if the alignments are too little evidence. */
function patternsOf(alignments: readonly Alignment[], isOnePattern: boolean): string[] {
  const { sides } = alignments[0] as Alignment;
  const valuesAt = (side: number, index: number): Set<string | undefined> =>
    new Set(
      alignments.flatMap((each) =>
        (isOnePattern ? each.sides : [each.sides[side]]).map((pieces) => pieces?.[index]?.text),
      ),
    );
  const names = new Map<string, string>();
  let isShown = true;
  let selects = false;

  function written({ kind, text }: Piece, side: number, index: number): string {
    const values = valuesAt(side, index);
    isShown &&= values.size > 1 || !/[*{}]/.test(text);
    if (values.size === 1) return text;
    if (kind === "own") {
      isShown &&= values.size >= MIN_VALUES;
      return "*";
    }
    const texts = [...values] as string[];
    const stem = texts.every((value) => /^\d+$/.test(value)) ? "id" : "name";
    const digits = texts.reduce((least, { length }) => Math.min(least, length), 9);
    const earlier = [...names.values()].filter((name) => name.startsWith(stem)).length;
    const suffix = `${earlier === 0 ? "" : earlier + 1}${stem === "id" && digits > 1 ? `:${digits}` : ""}`;
    if (!names.has(text)) names.set(text, stem + suffix);
    selects ||= texts.filter((value) => !DATE.test(value)).length >= (stem === "id" ? MIN_PAGES : MIN_NAMED_PAGES);
    return `{${names.get(text)}}`;
  }

  const patterns = sides.map((pieces, side) => pieces.map((piece, index) => written(piece, side, index)).join(""));
  // Keys are written in the form of the first pattern, so the one most likely to be a real URL of the site goes first.
  const stars = (pattern: string): number => pattern.split("*").length;
  const ordered = [...new Set(patterns)].sort((a, b) => stars(a) - stars(b) || a.length - b.length);
  const isWritable = (pattern: string): boolean =>
    !faultInPattern(pattern, ordered[0] as string) && !holdsSecret(pattern) && isConfined(pattern);
  return isShown && selects && ordered.every(isWritable) ? ordered : [];
}

/**
 * The `keep-parts` rules that a host's pages suggest. Rules for a single top folder come first, since they are
 * narrower.
 */
export function alignedCandidatesIn(clusters: Clusters, trial: Trial): Candidate[] {
  const alignments = [...alignmentsIn(clusters, trial)];
  const candidates = [true, false].flatMap((isByFolder): Candidate[] => {
    const shapesOf = ({ sides }: Alignment): string[] =>
      sides.map((pieces) => `${isByFolder ? folderOf(pieces) : ""} ${shapeOf(pieces, sharedIn(sides[0]))}`);
    return [...groupBy(alignments, (each) => shapesOf(each).join(" ")).values()]
      .filter(({ length }) => length >= MIN_PAGES)
      .sort((a, b) => b.length - a.length)
      .flatMap((same) => {
        const patterns = patternsOf(same, new Set(shapesOf(same[0] as Alignment)).size === 1);
        const examples = [...new Map(same.map(({ example }) => [example.pages[0], example])).values()];
        return patterns.length === 0 ? [] : { entry: { rule: "keep-parts", patterns }, examples };
      });
  });
  const distinct = [...new Map(candidates.map((candidate) => [`${candidate.entry.patterns}`, candidate])).values()];
  return distinct.slice(0, MAX_CANDIDATES).filter((candidate) => !foldsSubpages(candidate, trial));
}
