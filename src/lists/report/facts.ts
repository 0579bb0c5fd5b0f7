// Turns a row into facts, so that one table of keys can count everything for `report` and spill if it must. A fact is a
// line: a detail, a tab, and a key whose first character is its kind. survey.ts reads the facts.
//
//   Kind       Key                       Detail
//   URL        a normal form             status; the steps that give this key; names of parameters; " " and its source
//   URL        one less a parameter      status; no step; the parameter's name
//   VALUE      name=value                1 for a row's first value of that name, else 0
//   a place    a site, folder, pattern   status
//   PROBLEM    its kind's index, reason  an example
import { AUTO } from "../../api/full-edition.js";
import { keyIn } from "../../api/normalizing.js";
import { redact } from "../../meaning/display/redact.js";
import { visible } from "../../meaning/display/visible.js";
import { clean } from "../../meaning/rules/clean-rules.js";
import { loose } from "../../meaning/rules/loose-rules.js";
import { crawl } from "../../meaning/rules/safe-rules.js";
import { whyNotPublicHost } from "../../meaning/sites/public-host.js";
import { schemeOf } from "../../syntax/uri/split.js";
import { plainHost } from "../filter/plain-host.js";
import type { Entry } from "../jobs/job.js";
import { projectionBy, siteKeyOf } from "../keys/by.js";
import { byHost } from "../keys/by-host.js";
import type { KeyOptions, Projection } from "../keys/keyer.js";
import { type Fault, faultsIn } from "./faults.js";
import { PROBLEM_KINDS } from "./overview.js";
import { type Param, paramsIn } from "./params.js";
import { StatusReader } from "./status.js";

export const URL = "u";
export const VALUE = "v";
export const PROBLEM = "!";
const folderOf = projectionBy("folder") as Projection;
const subfolderOf = projectionBy("folder:2") as Projection;
const patternOf = projectionBy("pattern") as Projection;
const hostIn = byHost((host) => ({ site: host && siteKeyOf(host), whyNotPublic: whyNotPublicHost(plainHost(host)) }));

/** The rules of each of `STEPS`. `EARLIER_STEPS` gives the step that each builds on. */
export const RULES = [[], crawl, clean, loose] as const;
const EARLIER_STEPS = [undefined, 0, 1, 1] as const;
/** A set of steps is written as one character: this code, plus one bit for each step. */
export const NO_STEP = 0x40;

/** A longer URL makes a poor example. */
const MAX_EXAMPLE_LENGTH = 400;

function urlFact(status: number, steps: number, names: string, source: string, key: string): string {
  return `${status}${String.fromCharCode(NO_STEP + steps)}${names}${source}\t${URL}${key}\n`;
}

/**
 * The URL that a key came from, for a fact's detail. Empty if it equals the key, and only a space if it is too long.
 */
function sourceOf(source: string, key: string): string {
  if (source === key) return "";
  return source.length > MAX_EXAMPLE_LENGTH ? " " : ` ${source}`;
}

function problemFact({ kind, reason }: Fault, starred: string): string {
  return `${visible(starred.slice(0, MAX_EXAMPLE_LENGTH))}\t${PROBLEM}${PROBLEM_KINDS.indexOf(kind)}${visible(reason.slice(0, MAX_EXAMPLE_LENGTH))}\n`;
}

function paramFacts(params: readonly Param[], status: number): string {
  let facts = "";
  for (const { name, values, without } of params) {
    for (const [index, value] of values.entries()) facts += `${Number(index === 0)}\t${VALUE}${name}=${value}\n`;
    if (without !== undefined) facts += urlFact(status, 0, name, "", without);
  }
  return facts;
}

/** The kind of each of `PLACES` is its index, as a digit. */
function placeFacts(uri: string, site: string, status: number): string {
  const folder = folderOf(uri);
  const subfolder = subfolderOf(uri);
  const facts = `${status}\t0${site}\n${status}\t1${folder}\n${status}\t3${patternOf(uri)}\n`;
  return subfolder.length === folder.length ? facts : `${facts}${status}\t2${subfolder}\n`;
}

export class FactFinder<R> {
  readonly #statuses = new StatusReader();
  /** The options that rows were last read with, and the same with the rules of each step. */
  #options: KeyOptions | undefined;
  #stepOptions: readonly KeyOptions[] = [];

  /** The facts of a row that was keyed without rules, one on each line. The last has no line end. */
  of(entry: Entry<R>): string {
    if (entry.kind === "invalid") {
      const { code, message } = entry.problem;
      return problemFact({ kind: "invalid", reason: redact(`${code}: ${message}`) }, redact(entry.url)).slice(0, -1);
    }
    const key = entry.keyText as string;
    const starred = redact(key);
    const status = this.#statuses.of(entry);
    const statusClass = status?.statusClass ?? 0;
    const params = paramsIn(key, starred);
    let facts = this.#keyFacts(entry, statusClass, params) + paramFacts(params, statusClass);
    const { site, whyNotPublic } = hostIn(key);
    // Places are computed from the starred URL, since a pattern's placeholder could hide the text that marks a secret.
    if (site !== "") facts += placeFacts(starred, site, statusClass);
    for (const fault of faultsIn(key, starred, whyNotPublic, status)) facts += problemFact(fault, starred);
    return facts.slice(0, -1);
  }

  /** Steps that give the same key share one fact. For most rows, all four steps do. */
  #keyFacts(entry: Entry<R>, status: number, params: readonly Param[]): string {
    const { input, options } = entry.spelling;
    if (options !== this.#options) this.#stepOptions = RULES.map((rules) => ({ ...options, rules }));
    this.#options = options;
    const own = entry.keyText as string;
    const keyUnder = (step: number): string => keyIn(AUTO, input, this.#stepOptions[step] as KeyOptions) ?? own;
    const cleaned = keyUnder(2);
    // `clean` has all the rules of `crawl`, so those leave a URL that it leaves.
    const keys = [own, cleaned === input ? cleaned : keyUnder(1), cleaned, keyUnder(3)];
    // A relative reference cannot be shown without its base.
    const written = input === own || schemeOf(input) === null || visible(input) !== input ? own : input;
    let names = "";
    for (const { name, without } of params) if (without !== undefined) names += names === "" ? name : `&${name}`;
    let facts = "";
    // From the last step back, so that each can join the fact of the step before it.
    const joined = [1, 2, 4, 8];
    for (let step = keys.length - 1; step >= 0; step--) {
      const earlier = EARLIER_STEPS[step];
      const key = keys[step] as string;
      const source = earlier === undefined ? written : (keys[earlier] as string);
      const steps = joined[step] as number;
      if (earlier !== undefined && source === key) (joined[earlier] as number) += steps;
      else facts += urlFact(status, steps, step === 0 ? names : "", sourceOf(source, key), key);
    }
    return facts;
  }
}
