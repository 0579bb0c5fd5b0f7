import { Audit } from "../lists/audit.js";
import type { ReadOptions } from "../lists/formats/index.js";
import { isPassive, Keyer } from "../lists/keys/keyer.js";
import { Learner, NO_EVIDENCE } from "../lists/learn/learn.js";
import { textOfRuleFile } from "../lists/learn/report.js";
import { rowsOf } from "../lists/read-list.js";
import type { Row } from "../lists/row.js";
import type { RuleFile } from "../lists/rules/own-format.js";
import type { Where } from "../lists/where.js";
import { explained } from "./errors.js";
import { Inputs } from "./inputs.js";
import { checkNames, type FileOptions, type Paths, pathsOf, type RunOptions } from "./options.js";
import { columnsOf, whereOf } from "./other-columns.js";
import { Outlet } from "./outlet.js";
import type { Target } from "./sink.js";
import { writerFor } from "./target.js";
import { watchRow } from "./watchdog.js";

/** Progress is reported, and notes are let through, after this many rows. */
const ROWS_PER_REPORT = 4096;

/**
 * Learns rules from files of evidence, which may differ in format. It writes them as a rule file, and gives that too.
 *
 * @example
 * const { sites } = await learn("examples/evidence.csv", { write() {} });
 * sites[0].rules.map(({ rule }) => rule); // => ["drop-trailing-slash", "drop-params"]
 */
export async function learn(
  inputs: Paths,
  target: Target,
  options: Omit<ReadOptions, "base"> & Pick<FileOptions, "sheet" | "where" | "decimal" | "json" | "onProgress"> = {},
): Promise<RuleFile> {
  return learnWith(new Learner(), inputs, target, options);
}

/**
 * Like `learn`, for a caller that will question the learner afterwards.
 * @internal
 */
export async function learnWith(
  learner: Learner,
  inputs: Paths,
  target: Target,
  options: FileOptions,
): Promise<RuleFile> {
  checkNames("learn", options, []);
  const keyer = new Keyer({});
  // A rule file is JSON with or without `json`, so the target's name may end in .json.
  const writer = await writerFor(target, { json: true, isReport: true }, keyer.context);
  const audit = new Audit(options);
  const where = await whereOf(options, audit);
  const side = { paths: pathsOf(inputs), number: 0 };
  const files = new Inputs([side], target, writer, { ...options, needsColumns: true }, columnsOf(where));
  let outlet: Outlet | undefined;
  try {
    await files.replaced();
    outlet = new Outlet(target, files.paths, writer, options as RunOptions);
    await files.check();
    const file = await learnFrom(files, { learner, keyer, audit, where }, options);
    outlet.write(options.json ? JSON.stringify(file) : textOfRuleFile(file));
    await outlet.close();
    return file;
  } catch (error) {
    throw explained(error);
  } finally {
    outlet?.dispose();
    files.sources.close();
  }
}

async function learnFrom(
  files: Inputs,
  { learner, keyer, audit, where }: { learner: Learner; keyer: Keyer; audit: Audit; where: Where<Row> | undefined },
  options: RunOptions,
): Promise<RuleFile> {
  const report = (): unknown => options.onProgress?.({ stage: "reading", rows: audit.read, share: files.share });
  const barren: string[] = [];
  for await (const list of files.lists({ paths: files.paths, number: 0 })) {
    const { size } = learner;
    for await (const row of rowsOf(list)) {
      const holds = (): boolean => where?.holds(row, list.absentColumns) ?? true;
      if (!(where?.hasPatterns ? watchRow(row, holds) : holds())) continue;
      const isEvidence = keyer.context.problemOf(row) === undefined && learner.add(row);
      if (!isEvidence && !isPassive(row) && keyer.keyOfRow(row) === null) audit.refuse(row, keyer.problemOf(row));
      else if (!isPassive(row)) audit.accept(row.file);
      if (++audit.read % ROWS_PER_REPORT === 0) await report();
    }
    if (learner.size === size) barren.push(list.origin.file);
  }
  const file = learner.finish(barren.join(", "));
  for (const name of barren) audit.note({ file: name, line: 1, column: 1, code: "no-evidence", message: NO_EVIDENCE });
  await report();
  return file;
}
