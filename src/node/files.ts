// The jobs of urikit/node, from paths to a path.
import { bytesIn, decode } from "../lists/bytes.js";
import { RowContext, type RowOptions } from "../lists/context.js";
import { isNumber } from "../lists/formats/columns.js";
import { type Counted, type CountSettings, countJob, keyByFor, tallyOf } from "../lists/jobs/count.js";
import { type DedupeSettings, dedupeJob, type Preference, RuleCounts } from "../lists/jobs/dedupe.js";
import { diffJob, type Only, sidesOf } from "../lists/jobs/diff.js";
import { type FilterJobOptions, filterJob } from "../lists/jobs/filter.js";
import { type RewriteSettings, rewriteJob, type Visitor } from "../lists/jobs/rewrite.js";
import type { Keyer } from "../lists/keys/keyer.js";
import { keyerFor } from "../lists/keys/spec.js";
import { fieldsKeeper } from "../lists/one-table.js";
import { JOB_OPTIONS } from "../lists/option-names.js";
import { distinctNames, numberValue } from "../lists/output/values.js";
import type { Row } from "../lists/row.js";
import { jsonLine, type LineToWrite, type RowWriter } from "../lists/writer.js";
import { type Identifier, textOf } from "../syntax/uri/identifier.js";
import type { FileConditions } from "./condition-files.js";
import { isInPlace } from "./in-place.js";
import { type Side, sidesFor } from "./inputs.js";
import {
  checkNames,
  type FileKeyOptions,
  type FileOptions,
  type Paths,
  type PerFile,
  pathsOf,
  type RunOptions,
  type Summary,
  withRules,
} from "./options.js";
import { type Request, run } from "./run.js";
import type { Target } from "./sink.js";
import { outputFormatOf } from "./target.js";
import { watchFor } from "./watchdog.js";

/** Where a row stands, and its identifier. */
export type Mention = Pick<Row, "file" | "line" | "column" | "url">;

/**
 * The row that another was merged into, and why.
 *
 * @example
 * const merges: Merge[] = [];
 * await dedupe("examples/export.csv", { write() {} }, { rules: crawl, onMerge: (_, merge) => merges.push(merge) });
 * [merges[1].into.line, merges[1].rules]; // => [7, ["sort-query", "drop-tracking-params"]]
 */
export interface Merge {
  into: Mention;
  /** The names of the rules and steps that made the two equal; or `identical`, or `seen`. */
  rules: string[];
}

/**
 * Options of `dedupe` on files.
 *
 * @example
 * const options: DedupeFileOptions = { rules: crawl, stats: true };
 * (await dedupe("examples/export.csv", { write() {} }, options)).merges["sort-query"]; // => 1
 */
export interface DedupeFileOptions extends FileOptions, FileKeyOptions {
  /** How many rows of each group are kept. The default is 1. */
  max?: number | undefined;
  /**
   * Which row of a group is kept. Any choice but `first` holds the output back until all input is read. The kept row is
   * written where its group's first row stood.
   */
  prefer?: Preference | undefined;
  /** Write normal forms in place of the identifiers. */
  normalized?: boolean | undefined;
  /** Count the merges by rule, in the summary's `merges`. */
  stats?: boolean | undefined;
  /** Called for each row that is dropped. With `json`, each such row also gets a record in the output. */
  onMerge?: ((row: Mention, merge: Merge) => void) | undefined;
  /** A key file. Rows whose keys are in it are dropped, and the keys of the rows that are written are added to it. */
  seen?: string | undefined;
}

/**
 * What `dedupe` did. Rows read are those kept, those merged, and invalid ones that were dropped.
 *
 * @example
 * const { kept, merged }: DedupeSummary = await dedupe("examples/export.csv", { write() {} }, { rules: crawl });
 * [kept, merged]; // => [2, 2]
 */
export interface DedupeSummary extends Summary {
  kept: number;
  merged: number;
  /** With `stats`, the merges by rule, most first. A merge counts for each of its rules. */
  merges: Record<string, number>;
}

/**
 * Writes the first row of each group of equivalent rows, as written and in order. It is exact at any size: keys that
 * find no room in memory go to a temporary folder. `"-"` is standard input.
 *
 * @example
 * (await dedupe(["examples/links.txt", "examples/export.csv"], { write() {} }, { urls: true })).kept; // => 14
 */
export async function dedupe(inputs: Paths, target: Target, options: DedupeFileOptions = {}): Promise<DedupeSummary> {
  const checked = await withRules("dedupe", options, [...JOB_OPTIONS.dedupe, "normalized", "stats", "seen"]);
  const { max, prefer, seen, stats, onMerge, json, invalid } = checked;
  const settings: DedupeSettings<Row> = { max, prefer, keysInvalid: seen !== undefined && invalid !== "drop" };
  const byRule = new RuleCounts();
  if (stats || onMerge) settings.onRules = byRule.add;
  if (onMerge)
    settings.onMerge = (row, holder, rules) => {
      const { file, line, column, url } =
        "record" in holder ? holder.record : { file: seen ?? "", line: 1, column: 1, url: holder.key };
      onMerge(row, { into: { file, line, column, url }, rules });
      return json
        ? jsonLine({ file: row.file, line: row.line, input: row.url, mergedInto: { file, line, input: url }, rules })
        : undefined;
    };
  const keyer = await keyerFor(checked);
  const { keptRows, ...summary } = await run({
    sides: [{ paths: pathsOf(inputs), number: 0 }],
    seen:
      seen === undefined
        ? undefined
        : async (opened) => (await import("./seen-keys.js")).SeenKeys.open(seen, opened, target, checked),
    target,
    options: { ...checked, result: checked.normalized || checked.addColumn !== undefined ? "normal" : undefined },
    context: keyer.context,
    keyer,
    job: () => dedupeJob(settings),
    onList: prefer === undefined || prefer === "first" ? undefined : fieldsKeeper(),
    lineOf: (line) => line,
  });
  const kept = keptRows - (invalid === "drop" ? summary.invalid : 0);
  return { ...summary, kept, merged: summary.read - keptRows, merges: byRule.sorted() };
}

/**
 * Writes the first row of `later` for each key that `earlier` lacks. The two may differ in format.
 *
 * @example
 * (await diff("examples/links.txt", "examples/export.csv", { write() {} }, { by: "site" })).written; // => 0
 */
export async function diff(
  earlier: Paths,
  later: Paths,
  target: Target,
  options: PerFile<Omit<FileOptions, "addColumn">> &
    FileKeyOptions & { only?: Only | undefined; all?: boolean | undefined } = {},
): Promise<Summary> {
  const { column, sheet, ...checked } = await withRules("diff", options, JOB_OPTIONS.diff);
  const [old, now] = sidesFor([earlier, later], { column, sheet }) as [Side, Side];
  const { shown, other } = sidesOf(old, now, checked.only);
  const job = diffJob<Row>({ ...checked, isInPlace: isInPlace(target, shown.paths) });
  const sides = [{ ...other, isEarlier: true }, shown];
  // `column` applies to whichever of the two lists is a table, so the other list may lack columns.
  return runKeyed(await keyerFor(checked), {
    sides,
    target,
    options: { ...checked, mayLackColumns: true },
    job: () => job,
  });
}

/**
 * Options of `count` on files.
 *
 * @example
 * let text = "";
 * const options: CountFileOptions = { by: "site", sum: "Clicks" };
 * await count("examples/export.csv", { write: (bytes) => (text += new TextDecoder().decode(bytes)) }, options);
 * text; // => "4\t164\texample.com\n"
 */
export interface CountFileOptions
  extends Omit<FileOptions, "urls" | "addColumn">,
    Omit<FileKeyOptions, "by">,
    CountSettings {
  /** Name the columns in a first line. A table always has one. */
  header?: boolean | undefined;
}

/**
 * Writes `count<TAB>key` for each key, or a table if a format is named: most first, or by the first `sum`; and then by key. The files may
 * differ in format.
 *
 * @example
 * (await count("examples/export.csv", { write() {} }, { by: "path" })).written; // => 2
 */
export async function count(inputs: Paths, target: Target, options: CountFileOptions = {}): Promise<Summary> {
  const checked = await withRules("count", options, [...JOB_OPTIONS.count, "header"]);
  const summed = [checked.sum ?? []].flat();
  const format = outputFormatOf(target, checked) ?? (checked.header && !checked.json ? "tsv" : undefined);
  const columns = format && distinctNames(["count", ...summed.map((sum) => (isNumber(sum) ? "sum" : `${sum}`)), "key"]);
  const outputFormat = outputFormatOf(target, checked) ? checked.outputFormat : format;

  function lineOf(counted: Counted, writer: RowWriter): LineToWrite {
    const { count, sums, key } = counted;
    if (writer.settings.json) return jsonLine(tallyOf(counted, checked));
    if (writer.columns === undefined)
      return (bytes) => {
        bytes.writeAscii(`${count}\t`);
        for (const sum of sums) bytes.writeAscii(`${sum ?? ""}\t`);
        bytes.copy(key.view, key.start, key.end);
      };
    const text = decode(bytesIn(key));
    const figures = [count, ...sums].map((figure) => numberValue(figure ?? undefined));
    return writer.made([...figures, { type: "string", text }], text);
  }

  return runKeyed(await keyerFor({ ...checked, by: keyByFor(checked.by) }), {
    sides: [{ paths: pathsOf(inputs), number: 0 }],
    target,
    options: { ...checked, outputFormat, isReport: true, columns },
    job: () => countJob<Row>(checked, !checked.json && columns === undefined),
    lineOf,
  });
}

/**
 * Writes the rows whose normal forms meet the conditions.
 *
 * @example
 * (await filter("examples/export.csv", { write() {} }, { prefix: "https://example.com/blog" })).written; // => 2
 */
export async function filter(
  inputs: Paths,
  target: Target,
  options: Omit<FileOptions, "addColumn" | "memory"> &
    Omit<FileKeyOptions, "by"> &
    FileConditions &
    FilterJobOptions = {},
): Promise<Summary> {
  const checked = await withRules("filter", options, JOB_OPTIONS.filter);
  const paths = pathsOf(inputs);
  const { readConditionFiles } = await import("./condition-files.js");
  const { criteriaOf } = await import("../lists/filter/conditions.js");
  const { conditionsJob } = await import("../lists/filter/conditions-job.js");
  const conditions = criteriaOf({ ...checked, ...(await readConditionFiles(checked, paths)) }, watchFor(checked.rules));
  const job = conditionsJob(conditions, { ...checked, isInPlace: isInPlace(target, paths) });
  return runKeyed(await keyerFor(checked, { conditions }), {
    sides: [{ paths, number: 0 }],
    target,
    options: checked,
    job: () => job,
  });
}

/**
 * Puts what `change` gives in the place of each row's identifier, and respells nothing else. `change` gets the
 * identifier with any default scheme before it. If it throws a `UriError`, or gives no identifier, the row is invalid.
 *
 * @example
 * const { read } = await rewrite("examples/export.csv", { write() {} }, (url) => setParam(url, "lang", "en").href);
 * read; // => 4
 */
export async function rewrite(
  inputs: Paths,
  target: Target,
  change: (url: string, row: Row) => Identifier,
  options: FileOptions & Pick<RowOptions, "defaultScheme"> = {},
): Promise<Summary> {
  checkNames("rewrite", options, []);
  const visitor: Visitor = {
    context: new RowContext(options),
    visit: (row, input, writer) => writer.result(row, textOf(change(input, row))),
  };
  return visit(pathsOf(inputs), target, visitor, options);
}

/**
 * Writes what `visitor` gives for each row.
 * @internal
 */
export async function visit<F>(
  paths: readonly string[],
  target: Target,
  visitor: Visitor<F>,
  options: RunOptions,
  settings: Pick<RewriteSettings<F>, "spec" | "onVisited"> = {},
): Promise<Summary> {
  const { keptRows: _, ...summary } = await run({
    sides: [{ paths, number: 0 }],
    target,
    options,
    context: visitor.context,
    job: ({ writer, audit }) => rewriteJob(visitor, { writer, audit, ...settings }),
    lineOf: (line) => line,
  });
  return summary;
}

/**
 * Puts what the keyer computes in the place of each identifier.
 * @internal
 */
export function normalize(
  paths: readonly string[],
  target: Target,
  keyer: Keyer,
  options: RunOptions,
): Promise<Summary> {
  const keepAll = filterJob<Row>({ hasConditions: false });
  return runKeyed(keyer, {
    sides: [{ paths, number: 0 }],
    target,
    options: { ...options, result: "key" },
    job: () => keepAll,
  });
}

async function runKeyed<V>(
  keyer: Keyer,
  request: Omit<Request<V>, "context" | "lineOf"> & Partial<Request<V>>,
): Promise<Summary> {
  const { keptRows: _, ...summary } = await run({ lineOf: () => undefined, ...request, keyer, context: keyer.context });
  return summary;
}
