// The few sentences at the top of the page. Each appears only if its finding is large enough to matter.
import { type Content, type Html, html } from "./html.js";
import type { Overview } from "./overview.js";
import { listText } from "./page-parts.js";
import { findingOf, isLarge, isRoot, multipliersOf, percent, savingOf, suggestedStep } from "./wording.js";

const NOTABLE_SHARE = 0.03;

const isNotable = (part: number, whole: number): boolean => part > 0 && part >= NOTABLE_SHARE * whole;

function onRepeats(overview: Overview, valid: number): Content {
  const step = suggestedStep(overview);
  const repeats = valid - overview.distinct[step];
  if (repeats === 0) return valid > 1 && html`<b>No row repeats another</b>`;
  const under = step !== "none" && html` under <code>${step}</code>`;
  return html`<b>${percent(repeats, valid)} of the rows repeat a page</b>${under}`;
}

function onLoose(overview: Overview, valid: number): Content {
  const saving = savingOf(overview, "loose");
  if (!isNotable(saving, valid)) return false;
  return html`<b>${percent(saving, valid)} look like another page</b> under <code>loose</code>`;
}

function onRedirects({ statuses }: Overview, valid: number): Content {
  const redirects = statuses?.["3xx"] ?? 0;
  return isNotable(redirects, valid) && html`<b>${percent(redirects, valid)} are redirects</b>`;
}

function onFolder(overview: Overview, valid: number): Content {
  const [folder] = overview.folders;
  if (!folder || overview.totals.folders === 1 || isRoot(folder.key) || !isLarge(folder, overview)) return false;
  return html`<b>${percent(folder.count, valid)} are in one folder</b>, ${listText(folder.key)}`;
}

function onParameter(overview: Overview): Content {
  const urls = overview.distinct.none;
  const [param] = multipliersOf(overview);
  if (!param || !isNotable(param.saves, urls)) return false;
  return html`<b>${percent(param.saves, urls)} of the URLs differ only in one parameter</b>, ${listText(param.name)}`;
}

export function headlines(overview: Overview): Html {
  const valid = overview.rows - overview.invalid;
  const sentences = [
    ...[onRepeats, onLoose, onRedirects, onFolder, onParameter].map((sentenceOn) => sentenceOn(overview, valid)),
    ...overview.problems.map((problem) => html`<a href="#${problem.kind}">${findingOf(problem)}</a>`),
  ];
  return html`<ul class="headlines">${sentences.map((sentence) => sentence && html`<li>${sentence}.</li>`)}</ul>`;
}
