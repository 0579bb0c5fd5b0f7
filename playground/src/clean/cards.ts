import { type Child, card, code, counted, element, pagedList, remark, visible } from "../dom.js";
import type { Flagged, Outcome } from "./job.js";
import { inPageTerms } from "./wording.js";

const PREVIEW_LINES = 100;

const lineLabel = (line: number, lead = "line"): HTMLElement =>
  element("small", "faint place", `${lead} ${line.toLocaleString("en")}`);

/** Tabs show as they are, since a table is expected to have them. */
const rowText = (text: string): string => text.split("\t", PREVIEW_LINES).map(visible).join("\t");

function listCard<T>(title: string, lead: string, items: readonly T[], itemOf: (item: T) => Child[]): HTMLElement[] {
  if (items.length === 0) return [];
  return [card(`${title}: ${items.length.toLocaleString("en")}`, "half", remark(lead), pagedList(items, itemOf))];
}

const flaggedItem = ({ text, line, reason }: Flagged): Child[] => [
  lineLabel(line),
  element("code", "", rowText(text)),
  reason !== undefined && element("small", "reason", inPageTerms(reason)),
];

function resultCard({ lines, kept }: Outcome): HTMLElement {
  const preview = element("pre", "", lines.slice(0, PREVIEW_LINES).map(rowText).join("\n"));
  const left = lines.length - PREVIEW_LINES;
  return card(
    `Result: ${kept.toLocaleString("en")}`,
    "full",
    Object.assign(preview, { tabIndex: 0 }),
    left > 0 && remark(`Copy and Download also take the ${counted(left, "line")} not shown.`),
  );
}

export function cardsOf(outcome: Outcome): HTMLElement[] {
  const { reading, merges, misses, doubts } = outcome;
  const [title, lead] =
    reading === "prose"
      ? ["Lines that gave no link", "They are not in the result."]
      : ["Invalid rows", "They stay in the result, as written."];
  return [
    ...listCard(title, lead, misses, flaggedItem),
    ...listCard("To check", "These may have been read the wrong way.", doubts, flaggedItem),
    ...listCard(
      "Duplicates",
      "Each is left out for an earlier one, by the rules named.",
      merges,
      ({ item, into, rules }) => [
        lineLabel(item.line),
        code(item.url),
        element(
          "div",
          "duplicate",
          lineLabel(into.line, "merged into line"),
          code(into.url),
          element("small", "reason", rules.join(", ")),
        ),
      ],
    ),
    resultCard(outcome),
  ];
}
