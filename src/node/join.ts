import type { Decimal } from "../lists/figures.js";
import { type JoinCounts, type JoinSettings, joinJob, newJoinCounts, type Partner } from "../lists/jobs/join.js";
import { keyerFor } from "../lists/keys/spec.js";
import type { List } from "../lists/list.js";
import { JOB_OPTIONS } from "../lists/option-names.js";
import { cellsOf, namesOf } from "../lists/output/cells.js";
import { type CellAccess, JoinedColumns, type JoinedList, stemOf } from "../lists/output/joined.js";
import { JoinedLines } from "../lists/output/joined-line.js";
import { urlNameOf } from "../lists/output/url-name.js";
import { type Cells, numberValue, textIn, type Value } from "../lists/output/values.js";
import type { Row } from "../lists/row.js";
import type { RowWriter } from "../lists/writer.js";
import { type OneOrEach, type Side, sidesFor } from "./inputs.js";
import { asTable, type FileKeyOptions, type FileOptions, type PerFile, type Summary, withRules } from "./options.js";
import { run } from "./run.js";
import type { Target } from "./sink.js";

/**
 * Options of `join` on files.
 *
 * @example
 * const options: JoinFileOptions = { preset: "crawl", sum: "Clicks", inner: true };
 * (await join(["examples/audit/crawl.csv", "examples/audit/gsc.csv"], { write() {} }, options)).written; // => 4
 */
export interface JoinFileOptions
  extends PerFile<Omit<FileOptions, "urls" | "addColumn" | "decimal">>,
    FileKeyOptions,
    JoinSettings {
  /** Once for all files, or once for each. */
  decimal?: OneOrEach<Decimal>;
}

/**
 * What `join` did.
 *
 * @example
 * const { files }: JoinSummary = await join(["examples/last-crawl.csv", "examples/sitemap.xml"], { write() {} });
 * files.length; // => 2
 */
export interface JoinSummary extends Summary {
  /** In the order of the inputs. */
  files: JoinCounts[];
}

function joinedListOf({ origin: { file, layout }, names }: List): JoinedList {
  // The sample of a JSON list also names the members of its members, with dots.
  const members = names?.filter((name) => !names.some((other) => name.startsWith(`${other}.`)));
  return { stem: stemOf(file), names: namesOf(layout) ?? members ?? [], urlName: urlNameOf(layout) };
}

/** The decimal mark of the files, if all have the same. The numbers in `where` are read with that mark. */
function sharedBy([first, ...others]: readonly Side[]): Decimal | undefined {
  return others.every(({ decimal }) => decimal === first?.decimal) ? first?.decimal : undefined;
}

function cellsFor({ conversion }: RowWriter, lines: () => JoinedLines | undefined): CellAccess<Row, Value> {
  return {
    cellsOf(partner, side) {
      if (partner.planned) return (lines() as JoinedLines).cellsIn(side, partner.planned);
      conversion?.requireUtf8(partner.record);
      return cellsOf(partner.record) as Cells;
    },
    urlOf: ({ url }) => url,
    numberOf: numberValue,
    isSame: (a, b) => textIn(a) === textIn(b),
  };
}

/**
 * Writes every row of the first file, in order, with the columns of the rows in the others that have its key. The files
 * may differ in format. The output is CSV unless another format is asked for.
 *
 * @example
 * (await join(["examples/audit/crawl.csv", "examples/audit/gsc.csv"], { write() {} })).files[0].rows; // => 9
 */
export async function join(
  inputs: readonly string[],
  target: Target,
  options: JoinFileOptions = {},
): Promise<JoinSummary> {
  const { column, sheet, decimal, ...settings } = await withRules("join", options, JOB_OPTIONS.join);
  const counts = newJoinCounts(typeof inputs === "string" ? 1 : inputs.length);
  const sides = sidesFor(inputs, { column, sheet, decimal });
  const keyer = await keyerFor(settings);
  const sums = [settings.sum ?? []].flat();
  const lists = inputs.map((): JoinedList => ({ stem: "", names: [], urlName: "url" }));
  const opened = new Set<number>();
  let columns: JoinedColumns<Row, Value>;
  let lines: JoinedLines | undefined;
  let listed: Row | undefined;
  const differences = (side: number, a: Partner<Row>, b: Partner<Row>): string[] =>
    lines?.differences(side, a, b) ?? columns.differences(side, a, b);

  const { keptRows: _, ...summary } = await run({
    sides: [...sides.slice(1).map((side) => ({ ...side, isEarlier: true })), ...sides.slice(0, 1)],
    target,
    options: { ...asTable(settings), decimal: sharedBy(sides), mayLackColumns: true, needsColumns: true },
    context: keyer.context,
    keyer,
    job: () => joinJob<Row>({ ...settings, counts, differences }),
    // The first file is opened last, so all columns are known before any row is written.
    onList(list, side, writer) {
      // A log is opened again for each later section. Any new fields there are added as its rows bring them.
      if (opened.has(side)) return;
      opened.add(side);
      lists[side] = joinedListOf(list);
      columns = new JoinedColumns(
        [...lists],
        sums,
        cellsFor(writer, () => lines),
      );
      writer.columns = columns.names;
      writer.hasLateColumns ||= namesOf(list.origin.layout) === undefined;
      const delimiter = writer.conversion?.writer?.delimiter;
      lines = delimiter === undefined ? undefined : new JoinedLines(columns, delimiter);
    },
    planFor: ({ origin }, side) => lines?.planFor(side, origin.layout),
    lineOf(joined, writer) {
      const line = writer.hasLateColumns ? undefined : lines?.lineOf(joined);
      if (line) return line;
      const { names, values } = columns.rowOf(joined);
      if (writer.conversion?.format !== "sitemap") return writer.made(values, undefined, names);
      // The join gives a row once for each of its partners, but a sitemap must list the row's URL only once.
      const { record } = joined.find(Boolean) as Partner<Row>;
      if (record === listed) return undefined;
      listed = record;
      return writer.made(values, keyer.context.fullUrlOf(record.url, record), names);
    },
  });
  return { ...summary, files: counts };
}
