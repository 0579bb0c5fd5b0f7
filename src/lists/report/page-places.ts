// The page's section on sites, folders and patterns.
import { placeCommand } from "./commands.js";
import { type Content, type Html, html } from "./html.js";
import type { Overview, Place } from "./overview.js";
import { bar, command, folded, listText } from "./page-parts.js";
import { counted, figure, isLarge, percent, pickedOf, statusShares, subfoldersOf, unclassedShare } from "./wording.js";

const SUBFOLDERS_SHOWN = 5;

const PURPOSES = {
  sites: "Keep the rows of one site",
  folders: "Keep the rows of one folder",
  patterns: "Keep three rows of each pattern",
};

/** Bars are scaled to `largest`, so each entry also states its share of the whole list. */
function entry({ key, count, statuses }: Place, largest: Place, { rows, invalid }: Overview): Html {
  const notes = statusShares(statuses, count)
    .filter(([name]) => name !== "2xx")
    .map(([name, share]) => `${name}\u00A0${share}`);
  return html`<div class="entry">
<span>${listText(key)}${notes.length > 0 && html` <small>(${notes.join(", ")})</small>`}</span>
<span><b>${figure(count)}</b><small class="share">${percent(count, rows - invalid)}</small></span>
${bar(count, largest.count, statuses)}</div>`;
}

function ranking(kind: keyof typeof PURPOSES, heading: string, overview: Overview): Content {
  // A pattern that matches a single row tells nothing, and is left out.
  const places = overview[kind].filter(({ count }) => kind !== "patterns" || count > 1);
  const [largest] = places;
  if (largest === undefined) return false;

  const item = (place: Place): Html => {
    const isOpen = kind === "folders" && places.includes(place) && isLarge(place, overview);
    const below = isOpen ? subfoldersOf(place, overview).slice(0, SUBFOLDERS_SHOWN) : [];
    return html`<li>${entry(place, largest, overview)}${below.length > 0 && list(below)}</li>`;
  };
  const list = (shown: readonly Place[]): Html => html`<ol class="places">${shown.map(item)}</ol>`;
  const picked = pickedOf(kind, places, overview);
  return html`<h3>${heading}</h3>
${folded(places, kind === "patterns" ? places.length : overview.totals[kind], list)}
${picked && command(PURPOSES[kind], placeCommand(kind, picked.key, overview))}`;
}

function legend({ statuses, rows, invalid }: Overview): Content {
  const key = (colour: string, label: string): Html => html`<span><i class="${colour}"></i>${label}</span> `;
  const keys = statusShares(statuses, rows - invalid).map(([name, share]) => key(`s${name}`, `${name} ${share}`));
  const unclassed = unclassedShare(statuses, rows - invalid);
  return statuses && html`<p class="legend">Status: ${keys}${unclassed && key("classed", `none ${unclassed}`)}</p>`;
}

export function placesSection(overview: Overview): Content {
  const { totals } = overview;
  if (totals.sites === 0) return false;
  return html`<section><h2>Where the rows are</h2>
${legend(overview)}
${ranking("sites", counted(totals.sites, "site"), overview)}
${ranking("folders", counted(totals.folders, "folder"), overview)}
${ranking("patterns", `The commonest of ${counted(totals.patterns, "pattern")}`, overview)}
</section>`;
}
