// What the screen and the page both say.
import { visible } from "../../meaning/display/visible.js";
import { decodeReadable } from "../../syntax/percent/readable.js";
import { withFlags } from "../flag-names.js";
import type { ListProblem, Overview, Param, Place, Places, Reason, Statuses, Step } from "./overview.js";

export const figure = (count: number): string => count.toLocaleString("en");

export function counted(count: number, noun: string): string {
  return `${figure(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/** Rounds, but shows 0% only for none and 100% only for all. */
export function percent(part: number, whole: number): string {
  const rounded = Math.round((100 * part) / (whole || 1));
  return part > 0 && rounded === 0 ? "<1%" : part < whole && rounded === 100 ? ">99%" : `${rounded}%`;
}

export const STEP_NAMES: Record<Step, string> = { none: "no rules", crawl: "crawl", clean: "clean", loose: "loose" };

/** How many URLs a step merges that the step before it leaves apart. */
export function savingOf({ rows, invalid, distinct }: Overview, step: Step): number {
  const before = step === "none" ? rows - invalid : step === "crawl" ? distinct.none : distinct.crawl;
  return before - distinct[step];
}

/** The mildest step that merges all that is safe to merge. Whether `loose` is right depends on the site. */
export function suggestedStep(overview: Overview): Step {
  return savingOf(overview, "clean") > 0 ? "clean" : savingOf(overview, "crawl") > 0 ? "crawl" : "none";
}

const MIN_SAVED_SHARE = 0.005;
/** These nearly always select a page: ids, searches and the pages of a listing. */
const SELECTS_PAGE = /^(?:[pqv]|paged?|query|start|offset|title)$|id$/i;

/**
 * A parameter that saves fewer URLs than this per value has about one value for each page, and so may be the page's id.
 */
const MIN_SAVED_PER_VALUE = 2;

/**
 * The parameters that are most worth dropping, best first. One that selects a page may save as many URLs, by merging
 * different pages, but it needs far more values for that.
 */
export function multipliersOf({ params, distinct }: Overview): Param[] {
  const perValue = ({ saves, values }: Param): number => saves / values;
  return params
    .filter(({ name, saves }) => !SELECTS_PAGE.test(name) && saves >= MIN_SAVED_SHARE * distinct.none)
    .filter((param) => perValue(param) >= MIN_SAVED_PER_VALUE)
    .sort((a, b) => perValue(b) - perValue(a));
}

/**
 * The place to use in a suggested command, if there are several. A site's root is skipped, since a prefix cannot select
 * it alone.
 */
export function pickedOf(kind: Places, places: readonly Place[], { totals }: Overview): Place | undefined {
  if (totals[kind] === 1) return undefined;
  return places.find(({ key }) => (kind !== "folders" || !isRoot(key)) && !key.includes("*"));
}

export const isRoot = (folder: string): boolean => folder.split("/").length === "https://host/".split("/").length;

const LARGE_SHARE = 0.15;

/** Whether a folder has so many of the rows that its subfolders are worth showing. */
export const isLarge = ({ count }: Place, { rows }: Overview): boolean => count > 1 && count >= LARGE_SHARE * rows;

/** A site's root has no subfolders, since the folders below it are counted as folders of their own. */
export function subfoldersOf({ key }: Place, { subfolders }: Overview): Place[] {
  return subfolders.filter((each) => !isRoot(key) && each.key !== key && each.key.startsWith(key));
}

export function titleOf({ files }: Overview): string {
  const [first = ""] = files.map((file) => (file === "-" ? "standard input" : file));
  return files.length > 1 ? `${first} and ${counted(files.length - 1, "other file")}` : first;
}

const FINDINGS: Record<ListProblem["kind"], [one: string, several: string]> = {
  invalid: ["is invalid", "are invalid"],
  credentials: ["may hold credentials", "may hold credentials"],
  private: ["names a host that is not public", "name hosts that are not public"],
  trap: ["looks like a trap", "look like traps"],
  scheme: ["is not http or https", "are not http or https"],
  status: ["has an error status", "have an error status"],
};

export function findingOf({ kind, rows }: ListProblem): string {
  return `${counted(rows, "row")} ${FINDINGS[kind][Number(rows !== 1)]}`;
}

export function reasonOf({ kind }: ListProblem, { reason }: Reason): string {
  if (kind === "status") return reason.slice(reason.lastIndexOf("=") + 1);
  if (kind === "invalid") return withFlags(reason.slice(reason.indexOf(": ") + 2));
  return kind === "credentials" ? reason.split(" ").map(partName).join(" and ") : reason;
}

function partName(part: string): string {
  if (part.startsWith("query:")) return `the parameter ${decodeReadable(part.slice("query:".length))}`;
  return part === "userinfo" ? "the user or password" : `the ${part}`;
}

/** The classes that some rows have, with their shares. */
export function statusShares(statuses: Statuses | undefined, rows: number): [name: string, share: string][] {
  return Object.entries(statuses ?? {}).flatMap(([name, count]) => (count > 0 ? [[name, percent(count, rows)]] : []));
}

/** The share of the rows that have no status, if some have one and some have none. */
export function unclassedShare(statuses: Statuses | undefined, rows: number): string | undefined {
  const unclassed = Object.values(statuses ?? {}).reduce((rest, count) => rest - count, rows);
  return statuses && unclassed > 0 ? percent(unclassed, rows) : undefined;
}

/**
 * A key with escaped letters and digits of other scripts decoded. Other escapes stay, so that no invisible character is
 * written.
 */
export function readable(key: string): string {
  return visible(key).replace(/(?:%[89A-F][\dA-F]){1,4096}/g, (run) => {
    const text = decodeReadable(run);
    return /[^\p{L}\p{M}\p{N}]|\p{Default_Ignorable_Code_Point}/u.test(text) ? run : text;
  });
}

/** Replaces the middle of a text by an ellipsis, if the text is longer than `max`. */
export function shortened(text: string, max: number): string {
  if (text.length <= max) return text;
  const tail = Math.floor((max - 1) / 2);
  return `${text.slice(0, max - 1 - tail)}…${text.slice(text.length - tail)}`.toWellFormed();
}

/** Splits two texts into their common start, their differing middles, and their common end. */
export function differenceOf([a, b]: readonly [string, string]): { start: string; middles: string[]; end: string } {
  const shortest = Math.min(a.length, b.length);
  let start = 0;
  let end = 0;
  while (start < shortest && a[start] === b[start]) start++;
  // An escape is shown whole.
  start -= /%[\da-f]?$/i.exec(a.slice(Math.max(0, start - 2), start))?.[0].length ?? 0;
  while (start + end < shortest && a.at(-1 - end) === b.at(-1 - end)) end++;
  return {
    start: a.slice(0, start),
    middles: [a, b].map((text) => text.slice(start, text.length - end)),
    end: a.slice(a.length - end),
  };
}
