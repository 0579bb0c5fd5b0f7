// What `report` finds. Every text from the list has its secrets starred.

/** No rules, and then each preset. `clean` and `loose` both build on `crawl`. */
export const STEPS = ["none", "crawl", "clean", "loose"] as const;
export type Step = (typeof STEPS)[number];

export const STATUS_CLASSES = ["2xx", "3xx", "4xx", "5xx"] as const;
export type Statuses = Record<(typeof STATUS_CLASSES)[number], number>;

/** The keys by which rows are counted. A subfolder is the key `folder:2` of a URL that has two folders. */
export const PLACES = ["sites", "folders", "subfolders", "patterns"] as const;
export type Places = (typeof PLACES)[number];

export const PROBLEM_KINDS = ["invalid", "credentials", "private", "trap", "scheme", "status"] as const;
export type ProblemKind = (typeof PROBLEM_KINDS)[number];

export interface Place {
  key: string;
  /** Rows. */
  count: number;
  /** Only if the list has statuses. */
  statuses?: Statuses;
}

export interface Param {
  /** Decoded. */
  name: string;
  rows: number;
  /** How many different values it has. */
  values: number;
  /** How many fewer distinct URLs there would be without this parameter, with no other rule applied. */
  saves: number;
}

/** Two URLs that one step makes equal, and that the step before it does not. */
export interface SampleMerge {
  urls: [string, string];
  rules: string[];
}

export interface Reason {
  reason: string;
  rows: number;
  /** The first such identifier, cut short if it is long. */
  example: string;
}

export interface ListProblem {
  kind: ProblemKind;
  rows: number;
  /** The commonest reasons. */
  reasons: Reason[];
  /** A command line that acts on these rows, quoted for a POSIX shell. */
  command: string;
}

/**
 * A list at a glance. Each ranking has its first hundred entries, and `totals` says how many there are in all.
 *
 * @example
 * const { distinct }: Overview = report(["https://example.com/a", "https://example.com/a#top"]);
 * distinct; // => { none: 2, crawl: 1, clean: 1, loose: 1 }
 */
export interface Overview extends Record<Places, Place[]> {
  rows: number;
  invalid: number;
  /** How many different keys the valid rows have. */
  distinct: Record<Step, number>;
  merges: Record<Step, SampleMerge[]>;
  /** Only if the list has statuses. */
  statuses?: Statuses;
  params: Param[];
  problems: ListProblem[];
  totals: Record<Places | "params", number>;
  /** The names of the files, and the flags with which a command reads them in the same way. */
  files: string[];
  flags: string[];
}
