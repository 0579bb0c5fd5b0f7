import { ListError } from "../error.js";
import type { Row } from "../row.js";
import type { Entry, Job } from "./job.js";

export interface FilterJobOptions<T = Row> {
  /** Keep the rows that would be dropped, and drop the others. */
  invert?: boolean | undefined;
  /** By default an invalid row fails every condition. `keep` always keeps such a row, and `drop` always drops it. */
  invalid?: "keep" | "drop" | undefined;
  /** Called for each valid row that is dropped, with the condition that the row failed. */
  onDrop?: ((row: T, reason: string) => void) | undefined;
}

export interface FilterSettings<R> extends FilterJobOptions<R> {
  hasConditions: boolean;
  where?: unknown;
  /** The output replaces its input, and so keeps the rows that no option drops. */
  isInPlace?: boolean | undefined;
  /** Explains why a row meets the conditions, such as by an Allow line of robots.txt. It is used with `invert`. */
  whyMet?: ((entry: Entry<R>) => string | undefined) | undefined;
}

/** Keeps the rows that meet the conditions, which the keyer has tested. With no conditions, every row is kept. */
export function filterJob<R>(settings: FilterSettings<R>): Job<R> {
  const { hasConditions, invert = false, invalid, isInPlace = false, onDrop, whyMet } = settings;
  if (invert && !hasConditions && settings.where !== undefined)
    throw new ListError(
      "wrong-option",
      "`invert` does not apply to `where`; write the opposite condition instead, such as != for =",
    );
  const keepsPassive = isInPlace || hasConditions === invert;
  const keepsInvalid = invalid === undefined ? keepsPassive : invalid === "keep";

  function whyInverted(entry: Entry<R>): string {
    const reason = whyMet?.(entry);
    return `--invert: it meets every condition${reason ? `; ${reason}` : ""}`;
  }

  function take(entry: Entry<R>): boolean {
    if (entry.kind !== "valid")
      return entry.kind === "invalid" ? keepsInvalid : keepsPassive || entry.isDirective === true;
    if (entry.meetsConditions !== invert) return true;
    onDrop?.(entry.record, invert ? whyInverted(entry) : entry.unmetCondition);
    return false;
  }

  return {
    needs: {},
    spec: onDrop ? undefined : { name: "filter", options: { hasConditions, invert, invalid, isInPlace }, ranks: 0 },
    start: () => ({ take }),
  };
}
