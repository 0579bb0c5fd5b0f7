import { PassThrough } from "node:stream";
import { KEYED } from "../lists/block-layout.js";
import { RowContext, type RowOptions } from "../lists/context.js";
import { ListError } from "../lists/error.js";
import { formatNamed } from "../lists/formats/index.js";
import { linesOrigin } from "../lists/formats/lines.js";
import { type Fill, fillsOfText, type Split } from "../lists/input/blocks.js";
import { Input } from "../lists/input/input.js";
import { factsJob, surveyJob } from "../lists/jobs/report.js";
import { Keyer } from "../lists/keys/keyer.js";
import { JOB_OPTIONS } from "../lists/option-names.js";
import { invocationOf } from "../lists/report/commands.js";
import type { Overview } from "../lists/report/overview.js";
import { reportPage } from "../lists/report/page.js";
import { screenOf } from "../lists/report/screen.js";
import type { Screen } from "../lists/report/screen-fit.js";
import { keyStartIn, Survey } from "../lists/report/survey.js";
import type { Row } from "../lists/row.js";
import { jsonLine } from "../lists/writer.js";
import { explained } from "./errors.js";
import { isInPlace, notInPlace } from "./in-place.js";
import { checkNames, type FileOptions, type Paths, pathsOf } from "./options.js";
import { Outlet } from "./outlet.js";
import { run } from "./run.js";
import type { Target } from "./sink.js";
import { writerFor } from "./target.js";

/**
 * Options of `report` on files.
 *
 * @example
 * const options: ReportFileOptions = { where: "Clicks>10" };
 * (await report("examples/export.csv", { write() {} }, options)).rows; // => 2
 */
export interface ReportFileOptions
  extends Omit<FileOptions, "urls" | "addColumn" | "outputFormat" | "invalid">,
    Pick<RowOptions, "standard" | "baseColumn" | "defaultScheme"> {
  /** Write the page, as for a target whose name ends in .html. */
  html?: boolean | undefined;
  /** @internal */
  screen?: Screen | undefined;
}

const NOWHERE = { write() {} };
const SMALLEST_SCREEN: Screen = { columns: 80, rows: 24 };

function rendererFor(
  target: Target,
  { json, html, screen = SMALLEST_SCREEN }: ReportFileOptions,
): (overview: Overview) => string {
  const named = typeof target === "string" ? formatNamed(target) : undefined;
  const isJson = json || named === "json" || named === "jsonl";
  const isHtml = html || named === "html";
  if (isJson && isHtml)
    throw new ListError("wrong-option", "a report is either JSON or a page; ask for only one of the two");
  if (isJson || isHtml) return isJson ? jsonLine : reportPage;
  if (named === undefined || named === "text") return (overview) => screenOf(overview, screen);
  throw new ListError(
    "wrong-option",
    `${target}: a report cannot be written in this format; name a .html, .json or .txt file`,
  );
}

/** The lines of facts, as rows that have their keys already. */
async function* fillsOfFacts(facts: AsyncIterable<Uint8Array>, split: Split): AsyncGenerator<Fill> {
  for await (const { into, isLarge } of fillsOfText({ input: new Input("the report", facts), firstLine: 1 }, split)) {
    yield {
      isLarge,
      into(block) {
        into(block);
        const { count, buffer, starts, keyStarts } = block;
        for (let index = 0; index < count; index++) keyStarts[index] = keyStartIn(buffer, starts[index] as number);
        block.keyEnds.set(block.ends.subarray(0, count));
        block.flags.fill(KEYED, 0, count);
      },
    };
  }
}

async function surveyOf(paths: readonly string[], keyer: Keyer, options: ReportFileOptions): Promise<Survey> {
  const survey = new Survey();
  const facts = new PassThrough({ objectMode: true, highWaterMark: 8 }).on("error", () => {});
  const finding = run({
    sides: [{ paths, number: 0 }],
    target: facts,
    // The report itself shows the invalid rows, so they get no notes.
    options: { ...options, json: false, isReport: true, needsColumns: true, onFault() {} },
    context: keyer.context,
    keyer,
    job: () => factsJob<Row>(),
    lineOf: (lines) => lines,
  });
  const counting = run({
    sides: [],
    keyed: { origin: linesOrigin("the report"), fills: (split) => fillsOfFacts(facts, split) },
    target: NOWHERE,
    options: {
      memory: options.memory,
      onProgress: (progress) => (progress.stage === "merging" ? options.onProgress?.(progress) : undefined),
    },
    context: new RowContext({}),
    job: () => surveyJob(survey),
    lineOf: () => undefined,
  });
  // If either run fails, the other is stopped. The error is thrown only after both have cleaned up.
  const failures: unknown[] = [];
  const stop = (error: unknown): void => {
    failures.push(error);
    facts.destroy(new Error("the report has failed"));
  };
  await Promise.all([finding.then(() => void facts.end(), stop), counting.catch(stop)]);
  if (failures.length > 0) throw failures[0];
  return survey;
}

/**
 * Writes an overview of the files, which may differ in format, and gives it too. It is a screen of text, or by the
 * target's extension a page or JSON. It is exact at any size, as `count` is.
 *
 * @example
 * (await report("examples/export.csv", { write() {} })).distinct; // => { none: 4, crawl: 2, clean: 2, loose: 2 }
 */
export async function report(inputs: Paths, target: Target, options: ReportFileOptions = {}): Promise<Overview> {
  checkNames("report", options, [...JOB_OPTIONS.report, "html", "screen"]);
  const paths = pathsOf(inputs);
  const render = rendererFor(target, options);
  const keyer = new Keyer(options);
  if (isInPlace(target, paths)) throw notInPlace(target, "a report");
  const writer = await writerFor(NOWHERE, { isReport: true }, keyer.context);
  const outlet = new Outlet(target, paths, writer, { ...options, isShown: true });
  try {
    const overview = (await surveyOf(paths, keyer, options)).overview(
      keyer.context.options,
      invocationOf(paths, options),
    );
    outlet.write(render(overview));
    await outlet.close();
    return overview;
  } catch (error) {
    throw explained(error);
  } finally {
    outlet.dispose();
  }
}
