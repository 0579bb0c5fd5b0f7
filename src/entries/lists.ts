export { ListError } from "../lists/error.js";
export type { Conditions } from "../lists/filter/conditions.js";
export type { FormatName, ReadOptions } from "../lists/formats/index.js";
export {
  type CountOptions,
  count,
  type DedupeOptions,
  type DiffOptions,
  dedupe,
  diff,
  type FilterOptions,
  filter,
  type RedirectsOptions,
  redirects,
} from "../lists/iterables.js";
export type { Tally } from "../lists/jobs/count.js";
export type { JoinCounts, JoinSettings } from "../lists/jobs/join.js";
export type { Redirection } from "../lists/jobs/redirects.js";
export { type JoinOptions, join } from "../lists/join-records.js";
export { type FollowOptions, keyOf } from "../lists/keys/key-of.js";
export type { KeyOptions } from "../lists/keys/keyer.js";
export { Seen } from "../lists/keys/seen.js";
export { learn } from "../lists/learn/learn.js";
export type { Note } from "../lists/list.js";
export { type ListHead, type ListSource, readList } from "../lists/read-list.js";
export type { RecordOptions } from "../lists/records.js";
export type { Overview } from "../lists/report/overview.js";
export { reportPage } from "../lists/report/page.js";
export { type ReportOptions, report } from "../lists/report/records.js";
export type { Row } from "../lists/row.js";
export { loadRules } from "../lists/rules/load.js";
export type { RuleEntry, RuleFile } from "../lists/rules/own-format.js";
