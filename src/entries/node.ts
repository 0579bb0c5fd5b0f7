export { ListError } from "../lists/error.js";
export type { OutputFormat } from "../lists/list.js";
export type { Overview } from "../lists/report/overview.js";
export type { FileConditions } from "../node/condition-files.js";
export {
  type CountFileOptions,
  count,
  type DedupeFileOptions,
  type DedupeSummary,
  dedupe,
  diff,
  filter,
  type Merge,
  rewrite,
} from "../node/files.js";
export { type JoinFileOptions, type JoinSummary, join } from "../node/join.js";
export { learn } from "../node/learn.js";
export type { FileOptions, Progress, Summary } from "../node/options.js";
export { readList } from "../node/read-list.js";
export { type RedirectsFileOptions, type RedirectsSummary, redirects } from "../node/redirects.js";
export { type ReportFileOptions, report } from "../node/report.js";
export type { Target } from "../node/sink.js";
