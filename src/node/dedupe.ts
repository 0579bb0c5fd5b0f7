import { type DedupeJobOptions, dedupeLists } from "../lists/jobs/dedupe.js";
import { Keyer, type KeyOptions } from "../lists/keys/keyer.js";
import { type FileOptions, Job, type JobOptions, pathsOf, type Summary } from "./job.js";
import type { Target } from "./sink.js";

/**
 * Options of `dedupe` on files.
 *
 * @example
 * const options: DedupeFileOptions = { rules: crawl, stats: true };
 * (await dedupe("examples/export.csv", { write() {} }, options)).merges["sort-query"]; // => 1
 */
export interface DedupeFileOptions extends FileOptions, KeyOptions, DedupeJobOptions {}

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
export function dedupe(
  inputs: string | readonly string[],
  target: Target,
  options?: DedupeFileOptions,
): Promise<DedupeSummary>;
/** @internal */
export function dedupe(
  inputs: readonly string[],
  target: Target,
  options: JobOptions & Omit<DedupeFileOptions, "format">,
): Promise<DedupeSummary>;
export async function dedupe(
  inputs: string | readonly string[],
  target: Target,
  options: JobOptions & Omit<DedupeFileOptions, "format"> = {},
): Promise<DedupeSummary> {
  const keyer = new Keyer(options);
  const job = await Job.create(pathsOf(inputs), target, keyer.context, options);
  const counts = { merged: 0, byRule: new Map<string, number>() };
  const summary = await job.write(async () => {
    await job.checkFormats();
    return dedupeLists(job.run, job.lists(), keyer, options, counts);
  });
  const { merged, byRule } = counts;
  const kept = summary.read - merged - (options.invalid === "drop" ? summary.invalid : 0);
  return { ...summary, kept, merged, merges: Object.fromEntries([...byRule].sort(([, a], [, b]) => b - a)) };
}
