import { type Conditions, conditionsIn } from "../lists/filter/conditions.js";
import { type FilterJobOptions, filterBatches } from "../lists/jobs/filter.js";
import type { KeyOptions } from "../lists/keys/keyer.js";
import { keyerFor } from "../lists/keys/spec.js";
import { type FileOptions, Job, type Paths, pathsOf, type Summary } from "./job.js";
import type { Target } from "./sink.js";

/**
 * Writes the rows whose normal forms meet the conditions.
 *
 * @example
 * (await filter("examples/export.csv", { write() {} }, { prefix: "https://example.com/blog" })).written; // => 2
 */
export async function filter(
  inputs: Paths,
  target: Target,
  options: Omit<FileOptions, "addColumn" | "memory"> & Omit<KeyOptions, "by"> & Conditions & FilterJobOptions = {},
): Promise<Summary> {
  const keyer = await keyerFor(options, { conditions: conditionsIn(options) });
  const job = await Job.create(pathsOf(inputs), target, keyer.context, options);
  const { run } = job;
  return job.write(filterBatches(run, run.key(run.read(job.lists()), keyer), keyer, options));
}
