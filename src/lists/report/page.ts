// An overview as one page, which has no script and loads nothing.
import { dedupeCommand, dropCommand, purposeOf } from "./commands.js";
import { type Content, Html, html } from "./html.js";
import { type ListProblem, type Overview, type Param, type SampleMerge, STEPS, type Step } from "./overview.js";
import { headlines } from "./page-headlines.js";
import { bar, command, folded, listText, MAX_TEXT_LENGTH } from "./page-parts.js";
import { placesSection } from "./page-places.js";
import { STYLE } from "./page-style.js";
import * as Words from "./wording.js";

const MULTIPLIERS_SHOWN = 3;

const MEANINGS: Record<Step, string> = {
  none: "fewer than the valid rows: repeats, and spellings that the standards make equal.",
  crawl: "fewer than under no rules. It ignores tracking parameters, session ids and fragments.",
  clean: "fewer than under crawl. It also opens redirect wrappers and tidies share links.",
  loose:
    "fewer than under crawl. It also ignores www, http, last slashes and index pages, so it can merge different pages.",
};

/** Two URLs, with a mark on where they differ. */
function sample({ urls, rules }: SampleMerge): Html {
  const { start, middles, end } = Words.differenceOf(urls);
  const short = (part: string): string => Words.shortened(part, MAX_TEXT_LENGTH / 2);
  const lines = middles.map((middle) => {
    const marked = middle !== "" && html`<mark>${short(middle)}</mark>`;
    return html`<code dir="ltr">${short(start)}${marked}${short(end)}</code>`;
  });
  return html`<li>${lines}<small>${rules.join(", ")}</small></li>`;
}

function stepItem(step: Step, overview: Overview): Html {
  const pages = overview.distinct[step];
  const saving = Words.savingOf(overview, step);
  const merges = overview.merges[step];
  const badge = step !== "none" && step === Words.suggestedStep(overview) && html` <em>suggested</em>`;
  return html`<li>
<div class="entry"><h3>${Words.STEP_NAMES[step]}${badge}</h3><b>${Words.figure(pages)}</b>${bar(pages, overview.rows)}</div>
${saving > 0 && html`<p>${Words.figure(saving)} ${MEANINGS[step]}</p>`}
${merges.length > 0 && html`<ul class="samples">${merges.map(sample)}</ul>`}
${saving > 0 && command("Keep the first row of each page", dedupeCommand(step, overview))}</li>`;
}

function stepsSection(overview: Overview): Html {
  const items = STEPS.map((step) => stepItem(step, overview));
  return html`<section><h2>How many pages remain</h2><ol class="steps">${items}</ol></section>`;
}

function paramsTable(params: readonly Param[], mostSaved: number): Html {
  const headings = ["Parameter", "Rows", "Values", "URLs saved"].map((name) => html`<th scope="col">${name}</th>`);
  const row = ({ name, rows, values, saves }: Param): Html => html`<tr>
<th scope="row">${listText(name)}</th>
<td>${Words.figure(rows)}</td>
<td>${Words.figure(values)}</td>
<td><b>${Words.figure(saves)}</b>${bar(saves, mostSaved)}</td></tr>`;
  return html`<table><thead><tr>${headings}</tr></thead><tbody>${params.map(row)}</tbody></table>`;
}

function paramsSection(overview: Overview): Content {
  const { params, totals } = overview;
  const [first] = params;
  if (first === undefined) return false;
  const commands = Words.multipliersOf(overview)
    .slice(0, MULTIPLIERS_SHOWN)
    .map(({ name }) => command("Merge the URLs that differ only in this parameter", dropCommand([name], overview)));
  return html`<section><h2>Which parameters multiply URLs</h2>
<p>How many fewer URLs there would be without each. Drop one only if it does not select the page, as an id does.</p>
${folded(params, totals.params, (shown) => paramsTable(shown, first.saves))}
${commands}</section>`;
}

function problemBlock(problem: ListProblem, overview: Overview): Html {
  const reasons = problem.reasons.map((reason) => {
    const why = Words.shortened(Words.reasonOf(problem, reason), 2 * MAX_TEXT_LENGTH);
    const example = reason.example !== "" && listText(reason.example);
    return html`<li><b>${Words.figure(reason.rows)}</b><span>${why}${example}</span></li>`;
  });
  return html`<div class="problem" id="${problem.kind}"><h3>${Words.findingOf(problem)}</h3>
<ul>${reasons}</ul>
${command(purposeOf(problem, overview), problem.command)}</div>`;
}

function invalidSection(overview: Overview): Content {
  const problem = overview.problems.find(({ kind }) => kind === "invalid");
  return problem && html`<section><h2>Why rows are invalid</h2>${problemBlock(problem, overview)}</section>`;
}

function problemsSection(overview: Overview): Html {
  const blocks = overview.problems
    .filter(({ kind }) => kind !== "invalid")
    .map((problem) => problemBlock(problem, overview));
  const allIsWell = html`<p>No URL looks like a trap, holds credentials or names a private host.</p>`;
  return html`<section><h2>What to look into</h2>${blocks.length > 0 ? blocks : allIsWell}</section>`;
}

function tiles({ rows, invalid, distinct, totals }: Overview): Html {
  const figures = Object.entries({ Rows: rows, Invalid: invalid, "Distinct URLs": distinct.none, Sites: totals.sites });
  return html`<dl>${figures.map(([name, count]) => html`<div><dt>${name}</dt><dd>${Words.figure(count)}</dd></div>`)}</dl>`;
}

/**
 * An overview as a page of HTML, which has no script, loads nothing, and is under 1 MB.
 *
 * @example
 * reportPage(report(["https://example.com/"])).startsWith("<!doctype html>"); // => true
 */
export function reportPage(overview: Overview): string {
  const title = Words.shortened(Words.titleOf(overview), MAX_TEXT_LENGTH);
  const hasValidRows = overview.rows > overview.invalid;
  const onValidRows = hasValidRows ? [stepsSection, placesSection, paramsSection, problemsSection] : [];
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
${[tiles, headlines, invalidSection, ...onValidRows].map((section) => section(overview))}
</main>
<footer>Made by urikit. Secrets are starred. The commands are quoted for a POSIX shell, and change no file.</footer>
</body>
</html>`.source;
}
