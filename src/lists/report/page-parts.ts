// The parts that the page's sections share. Every list and text is limited in length, so the page's size is too.
import { type Content, type Html, html } from "./html.js";
import { STATUS_CLASSES, type Statuses } from "./overview.js";
import { figure, readable, shortened } from "./wording.js";

export const MAX_TEXT_LENGTH = 160;
const ENTRIES_SHOWN = 10;
const MAX_ENTRIES = 50;

/** A text from the list. */
export function listText(text: string): Html {
  return html`<code dir="ltr">${shortened(readable(text), MAX_TEXT_LENGTH)}</code>`;
}

/** A command line, with its purpose as a caption. Nothing is shown for an empty line, which was too long to suggest. */
export function command(purpose: string, line: string): Content {
  return line !== "" && html`<figure><figcaption>${purpose}</figcaption><pre>${line}</pre></figure>`;
}

const widthOf = (part: number, whole: number): string => `width:${((100 * part) / (whole || 1)).toFixed(2)}%`;

/** With statuses, the bar has a stretch for each class, and is grey for the rows that have none. */
export function bar(count: number, whole: number, statuses?: Statuses): Html {
  if (count === 0) return html`<span class="track"></span>`;
  const stretches = STATUS_CLASSES.map((name) => {
    const rows = statuses?.[name] ?? 0;
    return rows > 0 && html`<i class="s${name}" style="${widthOf(rows, count)}"></i>`;
  });
  const kind = statuses ? "classed" : "plain";
  return html`<span class="track"><span class="${kind}" style="${widthOf(count, whole)}">${stretches}</span></span>`;
}

/**
 * The first entries, with the next ones in a <details> element. `total` includes the entries that the overview left
 * out.
 */
export function folded<T>(entries: readonly T[], total: number, show: (entries: readonly T[]) => Html): Content {
  const first = show(entries.slice(0, ENTRIES_SHOWN));
  const next = entries.slice(ENTRIES_SHOWN, MAX_ENTRIES);
  if (next.length === 0) return first;
  const others = total - ENTRIES_SHOWN;
  const label = `The next ${figure(next.length)}${others > next.length ? ` of ${figure(others)}` : ""}`;
  return html`${first}<details><summary>${label}</summary>${show(next)}</details>`;
}
