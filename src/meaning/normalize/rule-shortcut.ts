import { MAX_SHORTCUT_LENGTH } from "../../syntax/core/limits.js";
import { indexBefore, matchEnd } from "../../syntax/core/text.js";
import type { Standard, Uri } from "../../syntax/uri/uri.js";
import { builtInOf, type Edit, type Probe, type Rule, type Trigger } from "./built-in.js";
import { isSealed } from "./sealed.js";
import { isNormalUrl, NORMAL_TAIL, normalHeadWithout } from "./shortcut.js";

const COMPONENTS = ["scheme", "host", "path", "query", "fragment", "userinfo"] as const;
type Parts = [
  scheme: string,
  host: string,
  path: string,
  query: string | null,
  fragment: string | null,
  userinfo: null,
];

// A step is due for a component that has changed or may hold a trigger. Each has the bit of its place in `Parts`.
const QUERY_AND_FRAGMENT = 0b011000;
const ANY_COMPONENT = 0b111111;
/** Only the order of the parameters has changed, on which no `Effect` depends. */
const ORDER = 0b1000000;
/** A step that no trigger speaks for is due at the start too. */
const START = 0b10000000;
const DECLINED = -1;

/** Rules that take longer to come to rest are left to the general code, which knows when to give up. */
const MAX_ROUNDS = 8;

const TAIL = new RegExp(`${NORMAL_TAIL}$`, "y");

/** One edit of a rule, or a whole rule that has none. */
interface Step {
  readonly rule: Rule;
  readonly probe: Probe | undefined;
  readonly change: Edit["change"] | undefined;
  readonly place: number;
  readonly dueFor: number;
  /** The bits that it sets when it changes something. */
  readonly changes: number;
  /** An `Effect` leaves a URL in normal form, but for a host that turns out to be that of DOIs. */
  readonly keepsNormal: boolean;
}

/** Whether one regex can rule a trigger out for a URL without a query and a fragment. */
function isPlain(trigger: Trigger | undefined): trigger is Trigger {
  return trigger !== undefined && !(trigger.emptySegment ?? trigger.escaped ?? trigger.onHost);
}

function stepsOf(rule: Rule): Step[] {
  const { trigger, effect, probe, edits } = builtInOf(rule) ?? {};
  const also = (isPlain(trigger) ? 0 : START) | (effect ? 0 : ORDER);
  const whole = {
    rule,
    probe,
    change: undefined,
    place: -1,
    dueFor: ANY_COMPONENT | also,
    changes: ANY_COMPONENT,
    keepsNormal: false,
  };
  if (edits === undefined) return [whole];
  return edits.map(({ component, change }) => {
    const place = COMPONENTS.indexOf(component);
    const dueFor = (component === "query" ? ANY_COMPONENT : 1 << place) | also;
    const changes = effect?.sortsQuery ? ORDER : 1 << place;
    return { rule, probe, change, place, dueFor, changes, keepsNormal: effect !== undefined && component !== "host" };
  });
}

/** The text of a URL after a whole rule, or null if only the general code can tell. */
function applied({ rule, probe }: Step, url: string, standard: Standard): string | null {
  if (probe?.(url) === false) return url;
  if (builtInOf(rule)?.each) return null;
  const uri = standard.parse(url, null) as Uri;
  const next: Uri | undefined = rule.apply(uri);
  return next?.definition === uri.definition ? next.href : null;
}

function partsOf(url: string): Parts {
  const scheme = url.charCodeAt(4) === 0x3a ? "http" : "https";
  const pathStart = url.indexOf("/", "https://".length);
  const queryEnd = indexBefore(url, "#", pathStart, url.length);
  const pathEnd = indexBefore(url, "?", pathStart, queryEnd);
  return [
    scheme,
    url.slice(scheme.length + "://".length, pathStart),
    url.slice(pathStart, pathEnd),
    pathEnd < queryEnd ? url.slice(pathEnd + 1, queryEnd) : null,
    queryEnd < url.length ? url.slice(queryEnd + 1) : null,
    null,
  ];
}

function hrefOf(parts: Parts): string {
  const head = (parts[0] === "http" ? "http://" : "https://") + parts[1] + parts[2];
  const text = parts[3] === null ? head : `${head}?${parts[3]}`;
  return parts[4] === null ? text : `${text}#${parts[4]}`;
}

/** Applies rules to the text of a URL that `isNormalUrl` accepts, for as long as it accepts each result. */
export class RuleShortcut {
  readonly #steps: readonly Step[];
  /** Matches up to the query, or up to where the path may hold a trigger. */
  readonly #head: RegExp;
  /** Whether the triggers speak for every rule. */
  readonly #isAllPlain: boolean;

  constructor(rules: readonly Rule[]) {
    const triggers = rules.map((rule) => builtInOf(rule)?.trigger);
    const marks = triggers.filter(isPlain).flatMap(({ inPath = [] }) => inPath.map((text) => text.charAt(0)));
    this.#steps = rules.flatMap(stepsOf);
    this.#head = normalHeadWithout([...new Set(marks)].join(""));
    this.#isAllPlain = triggers.every(isPlain);
  }

  /** The normal form of any input under the rules, which is its key too. Null declines. */
  normalFormOf(input: string, standard: Standard): string | null {
    const due = this.#dueIn(input);
    if (due === DECLINED) return null;
    return due === 0 ? this.afterTriggers(input, standard) : this.#atRest(input, standard, START | due);
  }

  /** The same for a URL that `isNormalUrl` accepts, and that the rules with a plain trigger are known to leave. */
  afterTriggers(url: string, standard: Standard): string | null {
    return this.#isAllPlain ? url : this.#atRest(url, standard, START);
  }

  /** The components that may hold a trigger. It declines a host that ends in a dot, for which probes do not speak. */
  #dueIn(text: string): number {
    const end = text.length > MAX_SHORTCUT_LENGTH ? 0 : matchEnd(this.#head, text, 0);
    if (end === 0) return DECLINED;
    if (end === text.length) return 0;
    if (matchEnd(TAIL, text, end) > end) return QUERY_AND_FRAGMENT;
    return isNormalUrl(text) ? ANY_COMPONENT : DECLINED;
  }

  #atRest(url: string, standard: Standard, dueAtFirst: number): string | null {
    const steps = this.#steps;
    let href = url;
    let parts: Parts | undefined;
    let due = dueAtFirst;
    let changed = 0;
    // It ends once every step has had a turn since the last change.
    for (let index = 0, round = 0, left = steps.length; left > 0; index++, left--) {
      if (index === steps.length) {
        if (++round === MAX_ROUNDS) return null;
        due = changed;
        index = changed = 0;
      }
      const step = steps[index] as Step;
      if (((due | changed) & step.dueFor) === 0) continue;
      if (step.change === undefined) {
        const next = applied(step, href, standard);
        if (next === href) continue;
        if (next === null) return null;
        href = next;
        parts = undefined;
      } else {
        parts ??= partsOf(href);
        const text = parts[step.place] as string | null;
        const next = text === null ? null : step.change(text, href);
        if (next === text) continue;
        if (isSealed({ host: parts[1], path: parts[2] })) return null;
        parts[step.place] = next;
        href = hrefOf(parts);
      }
      if (!step.keepsNormal && this.#dueIn(href) === DECLINED) return null;
      changed |= step.changes;
      left = steps.length + 1;
    }
    return href;
  }
}
