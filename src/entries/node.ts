export { ListError } from "../lists/error.js";
export type { Merge } from "../lists/jobs/firsts.js";
export { type DedupeFileOptions, type DedupeSummary, dedupe } from "../node/dedupe.js";
export type { FileOptions, Progress, Summary } from "../node/job.js";
export { readList } from "../node/read-list.js";
export { rewrite } from "../node/rewrite.js";
export type { Target } from "../node/sink.js";
