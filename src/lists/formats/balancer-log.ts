// The access logs of AWS's Application and Classic Load Balancers: "Access log entries" in their user guides.
import { decode } from "../bytes.js";
import { ListError } from "../error.js";
import type { Input } from "../input/input.js";
import type { List, OpenOptions } from "../list.js";
import { type Cell, faulty, type Row, type Syntax, withoutUrl } from "../row.js";
import { columnFinder } from "./columns.js";
import { columnIn, fieldsAt, listOfFields } from "./fields.js";
import type { FieldsLayout } from "./layout.js";
import { cutLine } from "./lines.js";
import { entryStart, escapeLogged, unescapeLogged } from "./log-line.js";
import { type Request, requestCell, type Span, siteOf, splitRequestLine } from "./request.js";

// A line may lack the later fields or have more, since AWS adds new ones at the end. "url" is built from "request".
const NAMES = {
  alb: `type time elb client:port target:port request_processing_time target_processing_time response_processing_time
    elb_status_code target_status_code received_bytes sent_bytes request user_agent ssl_cipher ssl_protocol
    target_group_arn trace_id domain_name chosen_cert_arn matched_rule_priority request_creation_time actions_executed
    redirect_url error_reason target:port_list target_status_code_list classification classification_reason
    conn_trace_id url`,
  elb: `time elb client:port backend:port request_processing_time backend_processing_time response_processing_time
    elb_status_code backend_status_code received_bytes sent_bytes request user_agent ssl_cipher ssl_protocol url`,
};

/**
 * The index of the quote that ends a string, or -1. It is the first unescaped quote before a space or the line's end.
 */
function closingQuote(text: string, opening: number): number {
  for (let index = opening + 1; index < text.length; index++) {
    if (text[index] === "\\") index++;
    else if (text[index] === '"' && (text[index + 1] ?? " ") === " ") return index;
  }
  return -1;
}

/** Up to `most` fields, without their quotes. `isCut` says that the line ends inside a string, which is left out. */
function fieldsOf(text: string, most: number): { fields: Span[]; isCut: boolean } {
  const fields: Span[] = [];
  for (let start = entryStart(text); start < text.length && fields.length < most; start++) {
    if (text[start] === " ") continue;
    const quotes = Number(text[start] === '"');
    const found = quotes ? closingQuote(text, start) : text.indexOf(" ", start);
    if (quotes && found < 0) return { fields, isCut: true };
    const end = found < 0 ? text.length : found;
    fields.push([start + quotes, end]);
    start = end;
  }
  return { fields, isCut: false };
}

/** The target is logged as a whole URL, always with its port. */
function requestOf(target: string, method?: string): Request {
  const [, scheme, host, path] = /^(https?):\/\/([^/]+)(\/.*)$/s.exec(target) ?? [];
  return { method, scheme, host, target: unescapeLogged(path ?? target) };
}

export function balancerSyntax({ format, names, column, site }: FieldsLayout): Syntax {
  const indexOf = columnFinder(names);
  const request = names.indexOf("request");

  function read(text: string): Cell | null {
    const entry = text.slice(entryStart(text));
    if (entry.trim() === "") return null;
    if (entry.startsWith("#")) return withoutUrl(text);
    const { fields } = fieldsOf(text, 1 + Math.max(request, column));
    const line = fields[request];
    if (line === undefined || text[line[1]] !== '"')
      return faulty(text, "row-malformed", `the line lacks fields of the ${format.toUpperCase()} format`);
    const other: [undefined, Span] = [undefined, fields[column] ?? [0, 0]];
    const [method, target] = column === request ? splitRequestLine(text, line) : other;
    return requestCell(text, requestOf(text.slice(...target), method && text.slice(...method)), site, target);
  }

  return {
    cut: cutLine,
    read,
    spell: (url) => escapeLogged(url).replaceAll(" ", "%20"),
    fields({ bytes, url }) {
      const text = decode(bytes);
      if (text[entryStart(text)] === "#") return undefined;
      const { values, extra } = fieldsAt(text, fieldsOf(text, names.length - 1).fields);
      const built = column === request ? url : "";
      return { values: names.map((name, index) => (name === "url" ? built : values[index]) || "-"), extra };
    },
    cell(name, { bytes, url }) {
      const index = indexOf(name) ?? -1;
      const text = decode(bytes);
      if (names[index] === "url") return column === request ? url : undefined;
      const span = fieldsOf(text, index + 1).fields[index];
      return span && text.slice(...span);
    },
  };
}

function onLastRow({ text, problem, file, line }: Row): void {
  if (problem?.code === "row-malformed" || (!text.startsWith("#") && fieldsOf(text, Number.POSITIVE_INFINITY).isCut))
    throw new ListError("damaged", `${file}:${line}:1: the file is cut off in this row`);
}

export function openBalancerLog(input: Input, options: OpenOptions, format: "alb" | "elb"): List {
  const names = NAMES[format].split(/\s+/);
  const chosen = columnIn(input, names, options);
  const column = names[chosen] === "url" ? names.indexOf("request") : chosen;
  const layout: FieldsLayout = { kind: "fields", format, names, column, site: siteOf(options) };
  return { ...listOfFields(input, layout, balancerSyntax(layout)), text: { input, firstLine: 1, onLastRow } };
}
