import { refuseUnknownOptions } from "../../syntax/core/known-options.js";
import type { Identifier } from "../../syntax/uri/identifier.js";
import { ByteWriter, LF } from "../bytes.js";
import { factsJob } from "../jobs/report.js";
import { KeySet } from "../keys/key-set.js";
import { Keyer } from "../keys/keyer.js";
import type { ReadOptions } from "../list.js";
import { JOB_OPTIONS } from "../option-names.js";
import type { Async, OptionsFor, Records, Results, Sync, UrlIfNeeded } from "../record-types.js";
import { drive, type RecordOptions } from "../records.js";
import { Row } from "../row.js";
import { invocationOf } from "./commands.js";
import type { Overview } from "./overview.js";
import { Fact, keyStartIn, Round, Survey } from "./survey.js";

/**
 * Options of `report`. It tries the presets itself, and so takes no rules.
 *
 * @example
 * const options: ReportOptions = { defaultScheme: "https" };
 * report(["example.com/a"], options).sites; // => [{ key: "example.com", count: 1 }]
 */
export type ReportOptions<T = Identifier> = ReportBase<T> & UrlIfNeeded<T>;

interface ReportBase<T>
  extends Pick<
      RecordOptions<T>,
      "standard" | "base" | "baseColumn" | "defaultScheme" | "url" | "where" | "decimal" | "onInvalid"
    >,
    Pick<ReadOptions, "format" | "column" | "charset"> {
  /**
   * The file that the suggested commands name; by default, the rows' own file. `format`, `column` and `charset` are
   * also used only in those commands.
   */
  name?: string | undefined;
}

/** Groups facts in memory, as the pipeline does for files. */
function reader(round: Round): (facts: string) => void {
  const keys = new KeySet();
  const lines = new ByteWriter();
  const fact = new Fact();
  return (facts) => {
    lines.length = 0;
    lines.write(facts);
    lines.writeByte(LF);
    for (let start = 0; start < lines.length; start = fact.end + 1) {
      const { size } = keys;
      const keyStart = keyStartIn(lines.buffer, start);
      const end = lines.buffer.indexOf(LF, keyStart);
      const group = keys.groupIn(lines.view, keyStart, end, true);
      round.add(fact.moveTo(lines, start, keyStart, end, group, group === size));
    }
  };
}

/**
 * A list at a glance: how many pages each preset leaves, where they are, which parameters multiply them, and what is
 * wrong. An async iterable gives a promise.
 *
 * @example
 * report(["https://example.com/?s=1", "https://example.com/?s=2"]).params; // => [{ name: "s", rows: 2, values: 2, saves: 1 }]
 */
export function report<T = string>(inputs: Sync<T>, ...options: OptionsFor<T, ReportOptions<T>>): Overview;
export function report<T = string>(inputs: Async<T>, ...options: OptionsFor<T, ReportOptions<T>>): Promise<Overview>;
export function report<T = string>(
  inputs: Records<T>,
  ...options: OptionsFor<T, ReportOptions<T>>
): Overview | Promise<Overview>;
export function report<T>(inputs: Records<T>, options: ReportBase<T> = {}): Overview | Promise<Overview> {
  refuseUnknownOptions(
    options,
    [...JOB_OPTIONS.report, ..."url onInvalid name format column charset".split(" ")],
    "report",
  );
  const keyer = new Keyer(options);
  const survey = new Survey();
  const round = new Round(survey);
  const add = reader(round);
  const files = new Set<string>();
  const onRecord = (record: T): void => void (record instanceof Row && files.add(record.file));
  const facts = drive(factsJob<T>(), keyer, options, [{ records: inputs, number: 0 }], { onRecord }) as Results<string>;

  function overview(): Overview {
    round.finish();
    const names = options.name === undefined && files.size > 0 ? [...files] : [options.name ?? "list.txt"];
    return survey.overview(keyer.context.options, invocationOf(names, options));
  }

  async function later(all: AsyncIterable<string>): Promise<Overview> {
    for await (const each of all) add(each);
    return overview();
  }

  if (Symbol.asyncIterator in facts) return later(facts);
  for (const each of facts) add(each);
  return overview();
}
