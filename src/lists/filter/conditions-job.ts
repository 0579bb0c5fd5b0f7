// Builds the job of `filter`. With `robots`, the job also checks that each host has a robots.txt. That check needs the
// rows in order, so it cannot run in the key stage.
import { ListError } from "../error.js";
import { type FilterSettings, filterJob } from "../jobs/filter.js";
import type { Entry, Job } from "../jobs/job.js";
import type { Note } from "../list.js";
import { Row } from "../row.js";
import { beforeRules } from "./before-rules.js";
import type { Criteria } from "./conditions.js";
import { ANY_HOST, type RobotsRules, requestOf, rulingsBy } from "./robots.js";

type OnNote = ((note: Note) => void) | undefined;

function placeOf<R>({ record, order }: Entry<R>): Pick<Note, "file" | "line" | "column"> {
  if (record instanceof Row) return { file: record.file, line: record.line, column: record.column };
  return { file: "<records>", line: order + 1, column: 1 };
}

/**
 * Returns a function to call with each valid row. At the first host without a robots.txt, it gives a note. It throws if
 * a file that names no host would apply to a second host.
 */
function hostWatcher<R>(files: RobotsRules, onNote: OnNote): (entry: Entry<R>) => void {
  const unnamed = files.get(ANY_HOST);
  /** The host of the first row for which no robots.txt is named. */
  let firstHost: string | undefined;
  /** The origin of the last URL whose host has a robots.txt. Most rows start with it, and then need not be parsed. */
  let known: string | undefined;

  return (entry) => {
    if (firstHost !== undefined && unnamed === undefined) return;
    const { url } = entry;
    if (known !== undefined && url.startsWith(known)) return;
    const uri = entry.isOwnKey ? url : beforeRules(entry.spelling);
    const host = requestOf(uri)?.host ?? ANY_HOST;
    if (host === ANY_HOST) return;
    if (files.has(host) || host === firstHost) {
      known = /^[a-z]+:\/\/[^/?#]*\//.exec(uri)?.[0];
      return;
    }
    // A row that another condition drops is ignored here, so that `host` can pick one host out of a mixed list.
    if (!entry.meetsConditions && !entry.unmetCondition.startsWith("--robots")) return;
    const place = placeOf(entry);
    if (unnamed === undefined) {
      const message = `no robots.txt is given for ${host}, so its rows are allowed, like those of any other such host`;
      onNote?.({ ...place, code: "no-robots", message });
    } else if (firstHost !== undefined) {
      const fault = `this row is on ${host}, but ${unnamed.name} has been applied to ${firstHost}, and a robots.txt covers only one host`;
      const advice = "name that host in `robots`, or keep only its rows with `host`";
      throw new ListError("wrong-option", `${place.file}:${place.line}:${place.column}: ${fault}; ${advice}`);
    }
    firstHost = host;
  };
}

export function conditionsJob<R>(
  criteria: Criteria | undefined,
  settings: Omit<FilterSettings<R>, "hasConditions"> & { onNote?: OnNote },
): Job<R> {
  const robots = criteria?.robots;
  if (robots === undefined) return filterJob({ ...settings, hasConditions: criteria !== undefined });
  const rulingOn = rulingsBy(robots);
  const whyMet = ({ spelling }: Entry<R>): string | undefined => rulingOn(beforeRules(spelling))?.reason;
  const job = filterJob({ ...settings, hasConditions: true, whyMet });
  return {
    ...job,
    spec: undefined,
    start(shelf) {
      const selector = job.start(shelf);
      const watch = hostWatcher<R>(robots, settings.onNote);
      function take(entry: Entry<R>): ReturnType<typeof selector.take> {
        if (entry.kind === "valid") watch(entry);
        return selector.take(entry);
      }
      return { ...selector, take };
    },
  };
}
