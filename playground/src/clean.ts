import { tryNormalize } from "urikit";
import { clean as cleanRules, crawl, loose } from "urikit/crawl";
import { button, card, code, element, remark, visible } from "./dom.js";
import { type Group, groupsOf, urlsIn } from "./groups.js";

// The page stays quick on a long list. The copy button still takes all of it.
const MAX_SHOWN = 500;

function firstOf<T>(items: readonly T[], itemOf: (item: T) => HTMLElement): HTMLElement {
  if (items.length === 0) return remark("None.");
  const more = items.length > MAX_SHOWN && element("li", "faint", `and ${items.length - MAX_SHOWN} more`);
  return element("ul", "", ...items.slice(0, MAX_SHOWN).map(itemOf), more);
}

function groupItem({ kept, duplicates }: Group): HTMLElement {
  const items = duplicates
    .slice(0, MAX_SHOWN)
    .map(({ url, reasons }) => element("div", "duplicate", code(url), element("small", "", reasons.join(", "))));
  return element("li", "", code(kept), ...items);
}

function copyButton(text: string): HTMLElement {
  const node = button("Copy", async () => {
    try {
      await navigator.clipboard.writeText(text);
      node.textContent = "Copied";
    } catch {
      node.textContent = "The browser refused: select the text to copy it";
    }
  });
  node.ariaLive = "polite";
  return node;
}

const PRESETS = new Map(Object.entries({ crawl, clean: cleanRules, loose }));

export function clean(text: string, preset: string): HTMLElement[] {
  const { urls, isList } = urlsIn(text);
  const groups = groupsOf(urls, PRESETS.get(preset) ?? []);
  const kept = groups.map((group) => group.kept);
  const shown = kept
    .slice(0, MAX_SHOWN)
    .map(visible)
    .concat(kept.length > MAX_SHOWN ? "…" : []);
  return [
    card(
      `${isList ? "Rows of the list" : "Links found"}: ${urls.length}`,
      "half",
      firstOf(urls, (url) =>
        element("li", "", code(url), tryNormalize(url) === null && element("b", "error", " invalid, and kept")),
      ),
    ),
    card(
      `Duplicates: ${urls.length - kept.length}`,
      "half",
      firstOf(
        groups.filter(({ duplicates }) => duplicates.length > 0),
        groupItem,
      ),
    ),
    card(
      `Result: ${kept.length}`,
      "full",
      element("pre", "", shown.join("\n")),
      copyButton(kept.map((url) => `${url}\n`).join("")),
    ),
  ];
}
