// An overview as one page, which has no script and loads nothing. Every list on it and every text has a bound.

import { visible } from "../../meaning/display/visible.js";
import { escapeHtml } from "../../syntax/core/html.js";
import { dedupeCommand, dropCommand, placeCommand } from "./commands.js";
import {
  type ListProblem,
  type Overview,
  type Param,
  type Place,
  type Places,
  type SampleMerge,
  STATUS_CLASSES,
  STEPS,
  type Step,
} from "./overview.js";
import { STYLE } from "./page-style.js";
import * as Words from "./wording.js";

const SHOWN = 10;
const MAX_ENTRIES = 50;
const MAX_TEXT_LENGTH = 160;
const SUBFOLDERS_SHOWN = 5;
/** A folder with this share of the rows has its subfolders shown. */
const LARGE_SHARE = 0.15;
const NOTABLE_SHARE = 0.03;

/** Markup. Any other value in a template of `html` is text, and is escaped. */
class Html {
  readonly source: string;

  constructor(source: string) {
    this.source = source;
  }
}

type Content = Html | string | false | undefined | readonly Content[];

function sourceOf(content: Content): string {
  if (content instanceof Html) return content.source;
  return typeof content === "string" ? escapeHtml(visible(content)) : content ? content.map(sourceOf).join("") : "";
}

function html(markup: TemplateStringsArray, ...contents: Content[]): Html {
  return new Html(markup.map((piece, index) => piece + sourceOf(contents[index])).join(""));
}

const text = (value: string): Html =>
  html`<code dir="ltr">${Words.shortened(Words.readable(value), MAX_TEXT_LENGTH)}</code>`;
const command = (line: string): Content => line !== "" && html`<pre>${line}</pre>`;
const width = (part: number, whole: number): string => `width:${((100 * part) / (whole || 1)).toFixed(2)}%`;

function bar(count: number, whole: number, statuses?: Place["statuses"]): Html {
  const parts = STATUS_CLASSES.map(
    (name) =>
      Boolean(statuses?.[name]) && html`<i class="s${name}" style="${width(statuses?.[name] ?? 0, count)}"></i>`,
  );
  const kind = count === 0 ? "none" : statuses ? "classed" : "plain";
  return html`<span class="track"><span class="${kind}" style="${width(count, whole)}">${parts}</span></span>`;
}

/** The first entries, and the next behind a fold. */
function folded<T>(entries: readonly T[], total: number, show: (entries: readonly T[]) => Html): Content {
  const more = entries.slice(SHOWN, MAX_ENTRIES);
  const label = `The next ${Words.figure(more.length)}${total > SHOWN + more.length ? ` of ${Words.figure(total - SHOWN)}` : ""}`;
  return [
    show(entries.slice(0, SHOWN)),
    more.length > 0 && html`<details><summary>${label}</summary>${show(more)}</details>`,
  ];
}

function headlines(overview: Overview): Html[] {
  const { rows, invalid, distinct, folders, problems, totals } = overview;
  const valid = rows - invalid;
  const step = Words.suggestedStep(overview);
  const [folder] = folders;
  const [param] = Words.multipliersOf(overview);
  const loosely = Words.savingOf(overview, "loose");
  const redirects = overview.statuses?.["3xx"] ?? 0;
  const repeats = valid - distinct[step];
  const under = step === "none" ? "" : html` under <code>${step}</code>`;
  return [
    valid > 0 &&
      (repeats > 0
        ? html`<b>${Words.percent(repeats, valid)} of the rows repeat a page</b>${under}.`
        : html`<b>No row repeats another.</b>`),
    loosely >= NOTABLE_SHARE * valid &&
      loosely > 0 &&
      html`<b>${Words.percent(loosely, valid)} look like another page</b> under <code>loose</code>.`,
    redirects >= NOTABLE_SHARE * valid &&
      redirects > 0 &&
      html`<b>${Words.percent(redirects, valid)} are redirects.</b>`,
    folder &&
      totals.folders > 1 &&
      folder.count >= LARGE_SHARE * rows &&
      html`<b>${Words.percent(folder.count, rows)} are in one folder</b>, ${text(folder.key)}.`,
    param &&
      param.saves >= NOTABLE_SHARE * distinct.none &&
      html`<b>${Words.percent(param.saves, distinct.none)} of the URLs differ only in one parameter</b>, ${text(param.name)}.`,
    ...problems.map((problem) => html`<a href="#${problem.kind}">${Words.findingOf(problem)}</a>.`),
  ].flatMap((line) => (line ? html`<li>${line}</li>` : []));
}

function sample({ urls, rules }: SampleMerge): Html {
  const { start, middles, end } = Words.differenceOf(urls);
  const short = (part: string): string => Words.shortened(part, MAX_TEXT_LENGTH / 2);
  const lines = middles.map(
    (middle) =>
      html`<code dir="ltr">${short(start)}${middle && html`<mark>${short(middle)}</mark>`}${short(end)}</code>`,
  );
  return html`<li>${lines}<small>${rules.join(", ")}</small></li>`;
}

const MEANINGS: Record<Step, string> = {
  none: "Repeats, and spellings that the standards make equal.",
  crawl: "Also ignores tracking parameters, session ids and fragments. Nearly always right.",
  clean: "As crawl, and opens redirect wrappers and tidies share links.",
  loose: "As crawl, and ignores www, http, last slashes and index pages. It can merge different pages.",
};

function steps(overview: Overview): Html {
  const items = STEPS.map((step) => {
    const saving = Words.savingOf(overview, step);
    const than =
      step === "none" ? "than there are valid rows" : `than under ${step === "crawl" ? "no rules" : "crawl"}`;
    const isSuggested = step !== "none" && step === Words.suggestedStep(overview);
    const merges = overview.merges[step];
    return html`<li><div class="entry"><h3>${Words.STEP_NAMES[step]}${isSuggested && html` <em>suggested</em>`}</h3><b>${Words.figure(overview.distinct[step])}</b>${bar(overview.distinct[step], overview.rows)}</div>
${saving > 0 && html`<p>${Words.figure(saving)} fewer ${than}. ${MEANINGS[step]}</p>`}
${merges.length > 0 && html`<ul class="samples">${merges.map(sample)}</ul>`}${saving > 0 && command(dedupeCommand(step, overview))}</li>`;
  });
  return html`<section><h2>How many pages remain</h2><ol class="steps">${items}</ol></section>`;
}

function places(overview: Overview, kind: Places, heading: string, entries: readonly Place[], total: number): Content {
  const [first] = entries;
  const picked = overview.totals[kind] > 1 ? Words.pickedOf(kind, entries) : undefined;
  const item = ({ key, count, statuses }: Place, below: Content): Html => {
    const notes = Words.statusShares(statuses, count).flatMap(([name, share]) =>
      name === "2xx" ? [] : ` ${name}\u00A0${share}`,
    );
    return html`<li><div class="entry"><span>${text(key)}${notes.length > 0 && html` <small>${notes}</small>`}</span><b>${Words.figure(count)}</b>${bar(count, first?.count ?? 0, statuses)}</div>${below}</li>`;
  };
  const list = (shown: readonly Place[]): Html =>
    html`<ol class="places">${shown.map((place) => {
      const isLarge = kind === "folders" && place.count >= LARGE_SHARE * overview.rows;
      const below = isLarge ? Words.subfoldersOf(place, overview).slice(0, SUBFOLDERS_SHOWN) : [];
      return item(place, below.length > 0 && html`<ol class="places">${below.map((each) => item(each, false))}</ol>`);
    })}</ol>`;
  return (
    first &&
    html`<h3>${heading}</h3>${folded(entries, total, list)}${picked && command(placeCommand(kind, picked.key, overview))}`
  );
}

function whereabouts(overview: Overview): Content {
  const { sites, folders, patterns, totals, statuses, rows, invalid } = overview;
  const legend = Words.statusShares(statuses, rows - invalid).map(
    ([name, share]) => html`<span><i class="s${name}"></i>${name} ${share}</span> `,
  );
  const repeated = patterns.filter(({ count }) => count > 1);
  return (
    sites.length > 0 &&
    html`<section><h2>Where the rows are</h2>${statuses && html`<p class="legend">Status: ${legend}</p>`}
${places(overview, "sites", Words.counted(totals.sites, "site"), sites, totals.sites)}
${places(overview, "folders", Words.counted(totals.folders, "folder"), folders, totals.folders)}
${places(overview, "patterns", `The commonest of ${Words.counted(totals.patterns, "pattern")}`, repeated, 0)}</section>`
  );
}

function parameters(overview: Overview): Content {
  const { params, totals } = overview;
  const row = ({ name, rows, values, saves }: Param): Html =>
    html`<tr><th scope="row">${text(name)}</th><td>${Words.figure(rows)}</td><td>${Words.figure(values)}</td><td><b>${Words.figure(saves)}</b>${bar(saves, params[0]?.saves ?? 0)}</td></tr>`;
  const table = (shown: readonly Param[]): Html =>
    html`<table><thead><tr><th scope="col">Parameter</th><th scope="col">Rows</th><th scope="col">Values</th><th scope="col">URLs saved</th></tr></thead><tbody>${shown.map(row)}</tbody></table>`;
  const worst = Words.multipliersOf(overview).slice(0, 3);
  return (
    params.length > 0 &&
    html`<section><h2>Which parameters multiply URLs</h2>
<p>How many fewer URLs there would be without each of the ${Words.counted(totals.params, "parameter")}. Drop one only if it does not select the page, as an id does.</p>
${folded(params, totals.params, table)}${worst.map(({ name }) => command(dropCommand([name], overview)))}</section>`
  );
}

function problem(found: ListProblem): Html {
  const reasons = found.reasons.map(
    (each) =>
      html`<li><b>${Words.figure(each.rows)}</b><span>${Words.shortened(Words.reasonOf(found, each), 2 * MAX_TEXT_LENGTH)}${each.example && text(each.example)}</span></li>`,
  );
  return html`<div class="problem" id="${found.kind}"><h3>${Words.findingOf(found)}</h3><ul>${reasons}</ul>${command(found.command)}</div>`;
}

/**
 * An overview as a page of HTML, which has no script, loads nothing, and is under 1 MB.
 *
 * @example
 * reportPage(report(["https://example.com/"])).startsWith("<!doctype html>"); // => true
 */
export function reportPage(overview: Overview): string {
  const { rows, invalid, distinct, totals, problems } = overview;
  const title = Words.shortened(Words.titleOf(overview), MAX_TEXT_LENGTH);
  const tiles = Object.entries({ Rows: rows, Invalid: invalid, "Distinct URLs": distinct.none, Sites: totals.sites });
  const [ofRows, others] = [true, false].map((isInvalid) =>
    problems.filter(({ kind }) => (kind === "invalid") === isInvalid).map(problem),
  ) as [Html[], Html[]];
  return html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; img-src data:">
<link rel="icon" href="data:,">
<title>${title}: urikit report</title>
<style>${new Html(STYLE)}</style>
</head>
<body>
<main>
<h1>${title}</h1>
<dl>${tiles.map(([name, count]) => html`<div><dt>${name}</dt><dd>${Words.figure(count)}</dd></div>`)}</dl>
${rows > 0 && html`<ul class="headlines">${headlines(overview)}</ul>`}
${ofRows.length > 0 && html`<section><h2>Why rows are invalid</h2>${ofRows}</section>`}
${rows > invalid && steps(overview)}
${whereabouts(overview)}
${parameters(overview)}
${rows > invalid && html`<section><h2>What to look into</h2>${others.length > 0 ? others : html`<p>No URL looks like a trap, holds credentials or names a private host.</p>`}</section>`}
</main>
<footer>Made by urikit. Secrets are starred. The commands are quoted for a POSIX shell, and change no file.</footer>
</body>
</html>`.source;
}
