// The page of `urikit report`. It reads the text a second time, so it is made only when it is shown or downloaded.
import { reportPage } from "urikit/lists";
import { code, element, faultNotice, find, remark } from "../dom.js";
import { announce, download } from "../handing.js";
import { type Job, type Outcome, overviewOf } from "./job.js";
import { REPORT_NAME, reportCommandOf } from "./summary.js";

interface Report {
  page: string;
  command: string;
}

/** For the input as it is now. It gives undefined if that cannot be read, or changes meanwhile. */
let currentReport: () => Promise<Report | undefined> = async () => undefined;

async function reportOf(job: Job, outcome: Outcome | undefined, signal: AbortSignal): Promise<Report | undefined> {
  if (outcome === undefined) return undefined;
  try {
    return { page: reportPage(await overviewOf(job, outcome, signal)), command: reportCommandOf(job, outcome) };
  } catch (error) {
    if (signal.aborted) return undefined;
    throw error;
  }
}

/** A frame keeps the report's details elements out of the text area's document, where they would slow selecting. */
function frameOf(page: string): HTMLElement {
  const frame = element("iframe", "");
  frame.title = "Overview";
  frame.setAttribute("sandbox", "");
  // Without this base, a link within the report would lead to the playground.
  frame.srcdoc = page.replace("<head>", '<head><base href="about:srcdoc">');
  return frame;
}

function contentsOf(report: Report | undefined): HTMLElement[] {
  if (report === undefined) return [];
  return [remark("The same on the command line: ", code(report.command)), frameOf(report.page)];
}

async function draw(): Promise<void> {
  const panel = find("#report");
  if (panel.hidden) return panel.replaceChildren();
  const drawn = currentReport;
  panel.ariaBusy = "true";
  const contents = await drawn().then(contentsOf, (error) => [faultNotice(error)]);
  if (drawn !== currentReport || panel.hidden) return;
  panel.replaceChildren(...contents);
  panel.ariaBusy = "false";
}

/** `outcome` says how the job's text is read, once the view has done that. */
export function showOverview(job: Job, outcome: Promise<Outcome | undefined>, signal: AbortSignal): void {
  let report: Promise<Report | undefined> | undefined;
  currentReport = () => (report ??= outcome.then((read) => reportOf(job, read, signal)));
  draw();
}

find("#show-overview").addEventListener("click", () => {
  find("#show-overview").ariaExpanded = String(!find("#report").toggleAttribute("hidden"));
  draw();
});
find("#download-overview").addEventListener("click", async () => {
  const report = await currentReport().catch((error) => announce(`There is no overview: ${error}`));
  // The command ends its output with a line end.
  if (report) download(new Blob([report.page, "\n"]), REPORT_NAME);
});
