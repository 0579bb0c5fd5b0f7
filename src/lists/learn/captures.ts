import { isDate } from "../../syntax/core/realm.js";
import { tryTextOf } from "../../syntax/uri/identifier.js";
import { timeOf } from "../figures.js";
import { jsonStart } from "../formats/json-syntax.js";
import { type Origin, Row } from "../row.js";

/** What one fetch of a URL showed. A text is empty where it is not known. */
export interface Capture {
  readonly url: string;
  readonly outcome: "content" | "redirect" | "error";
  readonly digest: string;
  /** The canonical URL, or where a redirect leads. It may be relative. */
  readonly target: string;
  /** In milliseconds. Captures without a time count as one crawl. */
  readonly time: number;
}

/** The column names for each field, as `folded` spells them. The first name that a record has is used. */
export const COLUMNS = {
  url: ["url", "address", "uri", "original", "link", "href", "loc"],
  digest: ["digest", "hash", "content digest", "content hash", "payload digest", "checksum", "sha1", "sha256", "md5"],
  canonical: ["canonical", "canonical link element 1", "canonical url", "rel canonical"],
  redirect: ["redirect", "redirect url", "redirect uri", "redirect target", "fetch redirect", "location"],
  status: ["status code", "statuscode", "http status", "http status code", "fetch status", "response code", "status"],
  timestamp: ["timestamp", "crawl timestamp", "crawl time", "fetch time", "date", "time"],
};
type Field = keyof typeof COLUMNS;
type Fields = (field: Field) => string;

/** Each field's name among those of a record. */
type Naming = Partial<Record<Field, string>>;

export const folded = (name: string): string => name.trim().toLowerCase().replace(/[_-]/g, " ");

function namingOf(names: readonly string[]): Naming {
  const written = new Map(names.map((name) => [folded(name), name]));
  return Object.fromEntries(
    Object.entries(COLUMNS).map(([field, known]) => [
      field,
      written.get(known.find((name) => written.has(name)) ?? "\0"),
    ]),
  );
}

/** CDX's fourteen digits, a date of ISO 8601, or what `Date` reads. */
function timeIn(text: string): number {
  if (text === "") return 0;
  const at = (start: number, length = 2): number => Number(text.slice(start, start + length));
  if (/^\d{14,17}$/.test(text)) return Date.UTC(at(0, 4), at(4) - 1, at(6), at(8), at(10), at(12));
  return timeOf(text) || (/^\d{10}$/.test(text) ? 1000 * Number(text) : /^\d{13}$/.test(text) ? Number(text) : 0);
}

/** A number as a spreadsheet may write it, such as "200.0" or "2.00E+02", or the code in "HTTP/1.1 404 Not Found". */
export function statusIn(text: string): string | undefined {
  const number = Number(text.replace(",", "."));
  return text === "" || Number.isNaN(number) ? /\b\d{3}\b/.exec(text)?.[0] : `${number}`;
}

function captureOf(url: string, field: Fields): Capture {
  const status = statusIn(field("status"));
  const redirect = field("redirect");
  const isRedirect = status === undefined ? redirect !== "" : /^30[12378]$/.test(status);
  const outcome = isRedirect ? "redirect" : status === undefined || status === "200" ? "content" : "error";
  const digest = field("digest").replace(/^(?:sha|md)[\d-]{1,4}:/i, "");
  const target = isRedirect ? redirect || field("canonical") : field("canonical");
  return { url, outcome, digest, target, time: timeIn(field("timestamp")) };
}

/** Reads captures from the rows of lists, and from objects with the same fields. */
export class CaptureReader {
  readonly #namings = new Map<Origin | string, Naming>();

  of(record: unknown): Capture[] {
    if (!(record instanceof Row)) return this.#ofObject(record);
    const { layout } = record.origin;
    if (record.url === "" || record.problem !== undefined) return [];
    if (layout.kind === "json" && layout.names === null)
      return this.#ofJson(record, jsonStart(record.text, layout.format));
    const naming = this.#naming(record.origin, () => ("names" in layout ? layout.names : null) ?? []);
    // A WARC file also has records of requests and of metadata, each with a digest of its own.
    if (layout.format === "warc" && !/^(?:response|revisit|resource)$/.test(record.cell("type") ?? "")) return [];
    const capture = captureOf(record.url, (field) => textIn(naming[field] && record.cell(naming[field])));
    // Heritrix logs a redirect on the line of its target, whose last hop is "R".
    if (layout.format !== "crawl.log" || !record.cell("hops")?.endsWith("R")) return [capture];
    return [
      capture,
      { ...capture, url: textIn(record.cell("via")), outcome: "redirect", digest: "", target: record.url },
    ];
  }

  #ofJson(row: Row, start: number): Capture[] {
    const members = row.text[start] === "{" ? JSON.parse(row.text.slice(start)) : {};
    return this.#ofObject({ timestamp: row.cell("timestamp"), ...members, url: row.url });
  }

  #ofObject(record: unknown): Capture[] {
    const members: Record<string, unknown> = typeof record === "string" ? { url: record } : Object(record);
    const names = Object.keys(members);
    const naming = this.#naming(names.join("\n"), () => names);
    const field: Fields = (name) => textIn(naming[name] && members[naming[name]]);
    return [captureOf(field("url"), field)];
  }

  #naming(key: Origin | string, names: () => readonly string[]): Naming {
    const naming = this.#namings.get(key) ?? namingOf(names());
    this.#namings.set(key, naming);
    return naming;
  }
}

function textIn(cell: unknown): string {
  if (isDate(cell)) return cell.toJSON() ?? "";
  const text = (typeof cell === "number" ? `${cell}` : (tryTextOf(cell as string) ?? "")).trim();
  return /^(?:-|null|none|nan|n\/a)$/i.test(text) ? "" : text;
}
