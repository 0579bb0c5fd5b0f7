// Stops a user's regular expression that backtracks without end. Only V8's own interrupt can reach into one.
import { setImmediate } from "node:timers/promises";
import { type Context, createContext, Script } from "node:vm";
import { ListError } from "../lists/error.js";
import type { Watch } from "../lists/filter/read-scope.js";
import { type Each, eachInTurn } from "../lists/keys/key-block.js";
import type { Keyer } from "../lists/keys/keyer.js";
import { Pattern } from "../lists/pattern.js";
import type { Row } from "../lists/row.js";
import { builtInOf, type RuleSpec } from "../meaning/normalize/built-in.js";
import type { Rule } from "../meaning/normalize/options.js";

const TIMEOUT_MS = 2000;

/** Made on first use, and once, since a context takes a millisecond to make. */
let sandbox: { script: Script; context: Context } | undefined;

/** Runs `work`, and gives false if it had to be stopped after `TIMEOUT_MS`. */
function finishes(work: () => void): boolean {
  sandbox ??= { script: new Script("work()"), context: createContext({}) };
  const { script, context } = sandbox;
  context.work = work;
  Pattern.running = undefined;
  try {
    // `breakOnSigint` is not used, since it removes the program's signal handlers meanwhile and would lose a pending
    // signal.
    script.runInContext(context, { timeout: TIMEOUT_MS, displayErrors: false });
    return true;
  } catch (error) {
    if ((error as NodeJS.ErrnoException | undefined)?.code === "ERR_SCRIPT_EXECUTION_TIMEOUT") return false;
    throw error;
  } finally {
    context.work = undefined;
  }
}

/** Lets the handlers of signals run. That takes two turns, since the event loop may not poll before the first. */
async function heedSignals(): Promise<void> {
  await setImmediate();
  await setImmediate();
}

/**
 * Calls `step` for each index, and yields after each timeout and at the end. `blame` makes the error for a step in
 * which a pattern hangs.
 */
function* watched(
  count: number,
  step: (index: number) => void,
  blame: (pattern: Pattern, index: number) => ListError,
): Generator<void> {
  let index = 0;
  while (index < count) {
    const first = index;
    const isDone = finishes(() => {
      for (; index < count; index++) step(index);
    });
    const pattern = Pattern.running;
    yield;
    // A step is blamed only if it alone used up the whole timeout. Otherwise it is run again with a fresh timeout.
    if (isDone || index > first) continue;
    if (pattern !== undefined) throw blame(pattern, index);
    // No pattern was running, so the slow code is something else, such as the program's own rule. It gets no time
    // limit.
    step(index++);
  }
}

const watchEach: Each = async (count, step, rowAt) => {
  for (const _ of watched(count, step, (pattern, index) => tooSlowOnRow(pattern, rowAt(index)))) await heedSignals();
};

const watchEntries: Watch = (count, step, placeAt) => {
  Array.from(watched(count, step, (pattern, index) => tooSlow(pattern, placeAt(index), "entry")));
};

function tooSlow({ source }: Pattern, place: string, subject: string): ListError {
  const fault = `the pattern /${source}/ takes over ${TIMEOUT_MS / 1000} seconds on this ${subject}`;
  return new ListError("too-large", `${place}: ${fault}; a repeat inside a repeat is the usual cause`);
}

function tooSlowOnRow(pattern: Pattern, { file, line, column }: Row): ListError {
  return tooSlow(pattern, `${file}:${line}:${column}`, "row");
}

/** Of the formats of rule files, only urikit's own has no regular expressions. */
function holdsPatterns(spec: RuleSpec | undefined): boolean {
  if (spec?.rule !== undefined) return holdsPatterns(spec.rule);
  return spec?.file !== undefined && !spec.file.includes('"urikit-rules":');
}

function rulesHavePatterns(rules: readonly Rule[] = []): boolean {
  return rules.some((rule) => holdsPatterns(builtInOf(rule)?.spec));
}

/** Whether a keyer runs regular expressions that a user gave. */
export function hasPatterns({ conditions, context }: Keyer): boolean {
  return conditions?.match !== undefined || rulesHavePatterns(context.options.rules);
}

/** How to go through the hosts and prefixes of conditions, to which the rules apply too. Undefined if nothing can hang. */
export function watchFor(rules: readonly Rule[] | undefined): Watch | undefined {
  return rulesHavePatterns(rules) ? watchEntries : undefined;
}

/** How to go through the rows that a keyer is to key. */
export function eachFor(keyer: Keyer | undefined, where?: { hasPatterns: boolean }): Each {
  return where?.hasPatterns || (keyer && hasPatterns(keyer)) ? watchEach : eachInTurn;
}

/** What `compute` gives for a row, unless a pattern hangs. */
export function watchRow<T>(row: Row, compute: () => T): T {
  let result: T | undefined;
  const work = (): void => {
    result = compute();
  };
  if (finishes(work)) return result as T;
  if (Pattern.running !== undefined) throw tooSlowOnRow(Pattern.running, row);
  return compute();
}
