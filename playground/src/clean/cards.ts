import { type Child, card, code, counted, element, pagedList, remark, visible } from "../dom.js";
import type { Flagged, Item, Merge, Outcome } from "./job.js";
import { linesOf } from "./result.js";
import { inPageTerms } from "./wording.js";

const PREVIEW_LINES = 100;

const lineLabel = (line: number): HTMLElement => element("small", "faint place", `line ${line.toLocaleString("en")}`);

/** Tabs show as they are, since a table is expected to have them. */
const rowText = (text: string): string => text.split("\t", PREVIEW_LINES).map(visible).join("\t");

function listCard<T>(
  title: string,
  lead: string,
  items: readonly T[],
  itemOf: (item: T) => Child[],
  count = items.length,
): HTMLElement[] {
  if (items.length === 0) return [];
  return [card(`${title}: ${count.toLocaleString("en")}`, "half", remark(lead), pagedList(items, itemOf))];
}

const flaggedItem = ({ text, line, reason }: Flagged): Child[] => [
  lineLabel(line),
  element("code", "", rowText(text)),
  reason !== undefined && element("small", "reason", inPageTerms(reason)),
];

const mergeItem = ({ item, rules }: Merge): Child[] => [
  lineLabel(item.line),
  code(item.url),
  element("small", "reason", rules.join(", ")),
];

const groupItem = ([first, merges]: [Item, Merge[]]): Child[] => [
  lineLabel(first.line),
  code(first.url),
  element("div", "duplicate", pagedList(merges, mergeItem)),
];

function resultCard(outcome: Outcome): HTMLElement {
  const lines = linesOf(outcome);
  const preview = element("pre", "", lines.slice(0, PREVIEW_LINES).map(rowText).join("\n"));
  const left = lines.length - PREVIEW_LINES;
  return card(
    `Result: ${outcome.kept.length.toLocaleString("en")}`,
    "full",
    lines.length > 0 && Object.assign(preview, { tabIndex: 0 }),
    left > 0 && remark(`Copy and Download also take the ${counted(left, "row")} not shown.`),
  );
}

export function cardsOf(outcome: Outcome): HTMLElement[] {
  const { reading, head, merges, invalid, leftOut, doubts } = outcome;
  const groups = [...Map.groupBy(merges, ({ into }) => into)].sort(([a], [b]) => a.line - b.line);
  const missing = reading === "prose" ? "Lines that gave no link" : "Rows without a URL";
  const staying = head
    ? "They stay in the result, as written."
    : "The text in their URL's place stays in the result, as written.";
  const merged = "Under each URL that is kept stand those merged into it, with the rules that made them equal.";
  return [
    ...listCard("Invalid rows", staying, invalid, flaggedItem),
    ...listCard(missing, "They are not in the result.", leftOut, flaggedItem),
    ...listCard("To check", "These may have been read the wrong way.", doubts, flaggedItem),
    ...listCard("Duplicates", merged, groups, groupItem, merges.length),
    resultCard(outcome),
  ];
}
