import { valueIn } from "../column-figures.js";
import { jsonStart } from "../formats/json-syntax.js";
import type { JsonLayout } from "../formats/layout.js";
import type { Entry } from "../jobs/job.js";
import { COLUMNS, folded, statusIn } from "../learn/captures.js";
import { type Origin, Row } from "../row.js";

export interface Status {
  readonly column: string;
  readonly code: string;
  /** The code's first digit, from 2 to 5. */
  readonly statusClass: number;
}

/**
 * The names of the status column in crawlers' exports, and in the logs of IIS, CloudFront, load balancers and Traefik.
 */
const NAMES = [...COLUMNS.status, "sc status", "elb status code", "downstreamstatus"];
/** The path of the status in an entry of a HAR file. */
const IN_RESPONSE = "response.status";

function columnAmong(names: readonly string[]): string | undefined {
  const known = names.map(folded);
  const name = NAMES.find((each) => known.includes(each));
  return name === undefined ? (names.includes("response") ? IN_RESPONSE : undefined) : names[known.indexOf(name)];
}

function namesIn(layout: Origin["layout"]): readonly string[] {
  if (layout.kind === "packed") return layout.schema.map((element) => (element as { name: string }).name);
  return ("names" in layout && layout.names) || [];
}

function membersOf({ text }: Row, { format }: JsonLayout): string[] {
  const start = jsonStart(text, format);
  return text[start] === "{" && /status|response/i.test(text) ? Object.keys(JSON.parse(text.slice(start))) : [];
}

/** Finds the HTTP status of a row, or of a program's own record. */
export class StatusReader {
  #origin: Origin | undefined;
  #column: string | undefined;

  of(entry: Entry<unknown>): Status | undefined {
    // A plain list has no status. Checking the layout first avoids making a `Row` for each line.
    if (entry.origin?.layout.kind === "lines") return undefined;
    const { record } = entry;
    const column =
      record instanceof Row
        ? this.#columnOf(record)
        : typeof record === "object" && columnAmong(Object.keys(record ?? {}));
    const code = column && statusIn(`${valueIn(record, column) ?? ""}`.trim());
    return code && /^[2-5]\d\d$/.test(code) ? { column, code, statusClass: Number(code[0]) } : undefined;
  }

  #columnOf(row: Row): string | undefined {
    const { layout } = row.origin;
    if (layout.kind === "json" && layout.names === null) return columnAmong(membersOf(row, layout));
    if (row.origin !== this.#origin) this.#column = columnAmong(namesIn(layout));
    this.#origin = row.origin;
    return this.#column;
  }
}
