import { AUTO } from "../../api/full-edition.js";
import { hasNormalUrls, isLeftBy, keyIn, normalAsUriIn, normalUriIn, tryNormalizeIn } from "../../api/normalizing.js";
import { checkOptions, type NormalizeOptions } from "../../meaning/normalize/options.js";
import { Plan } from "../../meaning/normalize/plan.js";
import type { RuleShortcut } from "../../meaning/normalize/rule-shortcut.js";
import { Report } from "../../syntax/core/problem.js";
import type { Standard } from "../../syntax/uri/uri.js";
import { RowContext, type RowOptions, type RowProblem } from "../context.js";
import type { Criteria } from "../filter/conditions.js";
import type { Row } from "../row.js";

// biome-ignore format: a list
type TemplateField =
  | "href" | "scheme" | "userinfo" | "host" | "port" | "path" | "query" | "fragment" | "site" | "surt" | `query:${string}`;

// biome-ignore format: a list
export type KeyName =
  | "url" | "surt" | "host" | "site" | "path" | "params" | "pattern" | "folder" | `folder:${number}` | "ext"
  | `${string}{${TemplateField}}${string}`;

/**
 * What makes two identifiers the same: the options of `normalize`, and how rows are read.
 *
 * @example
 * keyOf("https://example.com/é?utm_source=x", { rules: crawl }); // => "https://example.com/%C3%A9"
 */
export interface KeyOptions extends NormalizeOptions, RowOptions {
  /** The part of the normal form that counts: a name such as `"site"`, or a template such as `"{host} {query:id}"`. */
  by?: KeyName | undefined;
}

/** An identifier as it went to the parser. */
export interface Spelling {
  readonly input: string;
  /** How many characters `defaultScheme` added at the start of `input`. */
  readonly added: number;
  readonly options: KeyOptions;
}

/** Turns a normal form, given as a strict URI, into the key that the option `by` names. */
export interface Projection {
  (uri: string): string;
  /** Set if the key is just the end of an http(s) URL's host, as a site is. It computes the key from the host alone. */
  readonly ofHost?: (host: string) => string;
}

/** Returns "" if a normal form meets a condition, and otherwise the reason. `spelling` is the original identifier. */
export type Test = (uri: string, spelling?: Spelling) => string;

/** What is computed for each row besides, or in place of, its key. */
export interface Task {
  form?: "key" | "normal" | undefined;
  conditions?: Criteria | undefined;
  /**
   * The compiled forms of `by` and the conditions. They are passed in, since they need tables that most keyers do not.
   */
  project?: Projection | undefined;
  test?: Test | undefined;
}

const NO_RULES = Plan.of([]);

/** Computes the key of each identifier. The options are checked once, in the constructor. */
export class Keyer {
  readonly context: RowContext<KeyOptions>;
  readonly form: Task["form"];
  readonly conditions: Task["conditions"];
  readonly project: Task["project"];
  readonly plan: Plan | undefined;
  /** Whether the kernel's keys still need work in JavaScript: a condition, a projection, or a rule that is not data. */
  readonly finishesKeys: boolean;
  readonly #test: Task["test"];
  readonly #isAllData: boolean;
  readonly #shortcut: RuleShortcut | undefined;
  readonly #standard: Standard;

  constructor(options: KeyOptions, { form, conditions, project, test }: Task = {}) {
    checkOptions(options);
    this.plan = options.rules && Plan.of(options.rules);
    this.context = new RowContext({ ...options, rules: this.plan?.source });
    this.form = form;
    this.conditions = conditions;
    this.project = project;
    this.#test = test;
    this.#isAllData = this.plan?.isAllData ?? true;
    this.#shortcut = hasNormalUrls(AUTO, options) ? (this.plan ?? NO_RULES).shortcut : undefined;
    this.#standard = AUTO.standard(options.standard);
    this.finishesKeys = test !== undefined || (project && !project.ofHost) || !this.#isAllData;
  }

  /** Whether a condition looks at the identifier as it was before the rules, so that the kernel's key is not enough. */
  get testsBeforeRules(): boolean {
    return this.plan !== undefined && (this.conditions?.robots ?? this.conditions?.block) !== undefined;
  }

  /** Whether the rules that the kernel cannot apply would leave a key of the kernel's unchanged. */
  otherRulesLeave(uri: string): boolean {
    return this.plan === undefined || this.#isAllData || isLeftBy(this.plan, AUTO, uri, this.context.options);
  }

  /** Names the first condition that a key fails, or returns "". `source` is the row or identifier that has the key. */
  unmetCondition(key: string, source?: Row | string): string {
    return this.#test?.(key, source === undefined ? undefined : this.spellingOf(source)) ?? "";
  }

  spellingOf(row: Row | string): Spelling {
    const { context } = this;
    const url = typeof row === "string" ? row : row.url;
    const options = typeof row === "string" ? context.options : context.optionsOf(row);
    const input = context.inputOf(url);
    return { input, added: input.length - url.length, options };
  }

  /** Null for an identifier that is invalid. */
  keyOf(url: string): string | null {
    const { context, project } = this;
    // The shortcut would accept two URLs that are joined together, so text with a second "://" takes the full check.
    const quick = url.includes("://", "https://".length) ? null : this.#shortcut?.normalFormOf(url, this.#standard);
    if (quick) return project ? project(quick) : quick;
    return context.problemIn(url) === undefined ? this.#keyOf(url, context.options) : null;
  }

  #keyOf(url: string, options: KeyOptions): string | null {
    const { project } = this;
    const input = this.context.inputOf(url);
    if ((project ?? this.#test) === undefined)
      return (this.form === "normal" ? tryNormalizeIn : keyIn)(AUTO, input, options);
    const uri = normalAsUriIn(AUTO, input, options);
    return uri !== null && project ? project(uri) : uri;
  }

  keyOfRow(row: Row): string | null {
    const { context } = this;
    return context.problemOf(row) === undefined ? this.#keyOf(row.url, context.optionsOf(row)) : null;
  }

  /** Why a row has no key. */
  problemOf(row: Row): RowProblem {
    return this.context.problemOf(row) ?? this.#firstProblem(row.url, this.context.optionsOf(row));
  }

  /** Why an identifier has no key. */
  problemIn(url: string): RowProblem {
    return this.context.problemIn(url) ?? this.#firstProblem(url, this.context.options);
  }

  #firstProblem(url: string, options: KeyOptions): RowProblem {
    const report = new Report();
    normalUriIn(AUTO, this.context.inputOf(url), options, report);
    const { code, start, end, message } = report.problems()[0] as RowProblem;
    return this.context.locate(url, { code, start, end, message });
  }
}

/**
 * The key of an invalid row, for a job that asks for one. A `text` key is stored in key files, so it is one line and
 * equals no URI. An unreadable row gets no `text` key, since two such rows may differ in the part that was lost.
 */
export function invalidKeyOf(
  kind: "text" | "empty" | undefined,
  url: string | undefined,
  fault: unknown,
): string | undefined {
  if (kind === "empty") return "";
  return kind === "text" && url && fault === undefined ? `# invalid ${JSON.stringify(url)}` : undefined;
}

/**
 * Whether a row is not meant to have an identifier, such as a comment. An empty argument is not passive: it is an empty
 * reference.
 */
export function isPassive(row: Row): boolean {
  const { url, problem, origin } = row;
  return url === "" && problem === undefined && origin.layout.kind !== "lines";
}
