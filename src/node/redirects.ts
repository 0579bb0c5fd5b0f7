import { inQuotes, ListError } from "../lists/error.js";
import { columnsMeant } from "../lists/formats/columns.js";
import { outputFormatNamed } from "../lists/formats/index.js";
import { type Redirection, redirectsJob } from "../lists/jobs/redirects.js";
import { keyerFor } from "../lists/keys/spec.js";
import { JOB_OPTIONS } from "../lists/option-names.js";
import { cellsOf, namesOf } from "../lists/output/cells.js";
import { type Cells, distinctNames, numberValue, type Value } from "../lists/output/values.js";
import { MapReader, sourceColumnIn } from "../lists/redirects/map-reader.js";
import type { Row } from "../lists/row.js";
import type { Line, RowWriter } from "../lists/writer.js";
import { asTable, type FileKeyOptions, type FileOptions, type Summary, withRules } from "./options.js";
import { run } from "./run.js";
import type { Target } from "./sink.js";
import { outputFormatOf } from "./target.js";

/**
 * Options of `redirects` on a file.
 *
 * @example
 * const options: RedirectsFileOptions = { base: "https://example.com", flatten: true };
 * (await redirects("examples/audit/map.csv", { write() {} }, options)).written; // => 5
 */
export interface RedirectsFileOptions
  extends Omit<FileOptions, "column" | "urls" | "addColumn" | "memory">,
    Omit<FileKeyOptions, "by" | "follow"> {
  /** The column of the sources, or the columns of the sources and of the targets. By default they are found by name. */
  column?: string | number | readonly (string | number)[] | undefined;
  /** Put `final` in the target's place, and add no column. */
  flatten?: boolean | undefined;
}

/**
 * What `redirects` found: how many rows have each problem.
 *
 * @example
 * const { problems }: RedirectsSummary = await redirects("examples/audit/map.csv", { write() {} }, { base: "https://example.com" });
 * problems; // => { chain: 1, loop: 2, conflict: 0 }
 */
export interface RedirectsSummary extends Summary {
  problems: Record<NonNullable<Redirection["problem"]>, number>;
}

const ADDED = ["final", "hops", "problem"];
const LEFT = { loop: "this redirect never ends", conflict: "this redirect meets a source that has two targets" };

/**
 * Writes the rows of a redirect map, or of a crawl's export, each with its `final` target, its `hops` and any `problem`.
 *
 * @example
 * (await redirects("examples/audit/crawl.csv", { write() {} })).problems.chain; // => 1
 */
export async function redirects(
  input: string,
  target: Target,
  options: RedirectsFileOptions = {},
): Promise<RedirectsSummary> {
  const { column, flatten, ...settings } = await withRules("redirects", options, JOB_OPTIONS.redirects);
  const [source, targetColumn, third] = [column ?? []].flat();
  if (third !== undefined)
    throw new ListError("wrong-option", "`column` takes at most two columns: the sources, and then the targets");
  const keyer = await keyerFor(settings);
  const problems = { chain: 0, loop: 0, conflict: 0 };
  let reader: MapReader<Row> | undefined;
  let tell: (row: Row, code: string, message: string) => void;
  let known: readonly string[] | undefined;

  function lineOf({ record, final, hops, problem }: Redirection<Row>, writer: RowWriter): Line {
    if (problem !== null) problems[problem]++;
    writer.conversion?.requireUtf8(record);
    const { names, values } = cellsOf(record) as Cells;
    if (flatten) {
      if (problem !== null && problem !== "chain")
        tell(record, `redirect-${problem}`, `${LEFT[problem]}, and is left as it is`);
      const [place] = columnsMeant(names, reader?.targetColumn as string);
      if (place === undefined && problem === "chain")
        throw new ListError(
          "wrong-option",
          `\`flatten\` cannot replace the nested ${inQuotes(`${reader?.targetColumn}`)}`,
        );
      const isFlattened = place !== undefined && problem === "chain";
      return writer.made(
        isFlattened ? values.with(place, final) : values,
        undefined,
        names === known ? writer.columns : names,
      );
    }
    const added: Value[] = [final, numberValue(hops ?? undefined), problem];
    const place = known?.length ?? names.length;
    return writer.made(
      values.toSpliced(place, 0, ...added),
      undefined,
      names === known ? writer.columns : distinctNames(names.toSpliced(place, 0, ...ADDED)),
    );
  }

  // A flattened map goes back to where it came from, so it keeps its format.
  const own = flatten && outputFormatOf(target, settings) === undefined ? outputFormatNamed(input) : undefined;
  const outputFormat = settings.outputFormat ?? (own === "tsv" || own === "jsonl" ? own : undefined);
  const { keptRows: _, ...summary } = await run<Redirection<Row>>({
    sides: [{ paths: [input], number: 0, column: source }],
    target,
    options: { ...asTable({ ...settings, outputFormat }), needsColumns: true, pickColumn: sourceColumnIn },
    context: keyer.context,
    keyer,
    job({ audit }) {
      tell = (row, code, message) => audit.tell({ file: row.file, line: row.line, column: 1, code, message }, row);
      return redirectsJob(() => reader, settings);
    },
    onList({ origin, names, isEmpty }, _, writer) {
      known = namesOf(origin.layout);
      writer.columns = distinctNames([...(known ?? []), ...(flatten ? [] : ADDED)]);
      writer.hasLateColumns = known === undefined;
      const onInvalidTarget = (row: Row, message: string): void => tell(row, "target-invalid", message);
      if (!isEmpty)
        reader = new MapReader(origin.file, known ?? names ?? [], keyer, { target: targetColumn, onInvalidTarget });
    },
    lineOf,
  });
  return { ...summary, problems };
}
