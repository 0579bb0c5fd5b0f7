/** How the records of one file are laid out. It is plain data, so that it can go to another thread. */
export type Layout = (LinesLayout | TableLayout | JsonLayout | FieldsLayout | PackedLayout) & {
  /** The file has no lines of its own, so messages give a row's number instead of a line. */
  readonly countsRecords?: boolean;
  /** A row before this line stands above the header, and is invalid. */
  readonly headerLine?: number | undefined;
};

export interface LinesLayout {
  readonly kind: "lines";
  /** Unlike a line, a statement of N-Triples or an argument is written back with the white space around it. */
  readonly format: "lines" | "nt" | "arguments";
}

export interface TableLayout {
  readonly kind: "table";
  readonly format: "csv" | "tsv";
  /** Null for a table of one column, whose commas are all data. */
  readonly delimiter: string | null;
  /** The cells of the header, or null without one. */
  readonly names: readonly string[] | null;
  /** No row may have more filled cells than this. */
  readonly width: number;
  /** The index of the identifier's column. */
  readonly column: number;
  /** It is an export of Google Analytics, which has comments, totals and further tables among its rows. */
  readonly isAnalytics?: boolean;
  /** The rows are those of such further tables, to which `names` do not apply. */
  readonly isLaterTable?: boolean;
  readonly countsRecords?: boolean;
  readonly headerLine?: number | undefined;
}

export interface JsonLayout {
  readonly kind: "json";
  /**
   * In CDXJ, a key and a timestamp precede each object. In a `json log`, a prefix from syslog or Docker Compose does.
   */
  readonly format: "jsonl" | "cdxj" | "json log";
  /** The member names, or the indices from 0, that lead to the identifier. A line that is a string is the identifier. */
  readonly path: readonly string[];
  /** The names of the items, where each line is an array. */
  readonly names: readonly string[] | null;
  /** The members that every line has, in their order, where a schema says so. */
  readonly members?: readonly string[] | undefined;
  readonly countsRecords?: boolean;
  /** In an access log, the identifier is built from these members. */
  readonly request?: JsonRequest | undefined;
}

/** The parts of a request that a log may have. `otherHost` is used if `host` is empty, and `secure` means https. */
export type RequestPart = "method" | "scheme" | "secure" | "host" | "otherHost" | "port" | "target" | "query";

/** The scheme, host and port to use where a log does not record them. Each may be empty. */
export interface Site {
  readonly scheme: string;
  readonly host: string;
  readonly port: string;
}

export const NO_SITE: Site = { scheme: "", host: "", port: "" };

export interface JsonRequest {
  /** The path to each part's member. Either all paths have one name, or all have two and start with the same name. */
  readonly parts: { readonly [Part in RequestPart]?: readonly string[] };
  readonly site: Site;
  /** The target's member holds the whole request line. */
  readonly isLine?: boolean;
  readonly escapesPercent?: boolean;
}

/** Rows of Parquet in the binary form of src/node/parquet/packed.ts. Only src/node has their syntax. */
export interface PackedLayout {
  readonly kind: "packed";
  readonly format: "parquet";
  /** The elements of the file's schema, of which the first is the root, and its metadata, as hyparquet gives them. */
  readonly schema: readonly object[];
  readonly keyValues: readonly { key: string; value?: string }[];
  /** The names, keys or indices that lead to the identifier. */
  readonly path: readonly string[];
  /** No other column is read, and a record is nothing but its identifier's bytes. */
  readonly isBare?: boolean;
}

/** Records whose fields are set apart by spaces. */
export interface FieldsLayout {
  readonly kind: "fields";
  readonly format: "cdx" | "crawl.log" | "warc" | "access log" | "w3c" | "alb" | "elb";
  readonly names: readonly string[];
  /** The index of the identifier's field, or of the request's target. */
  readonly column: number;
  /** The index of an earlier field that repeats the identifier, and is rewritten with it. */
  readonly copy?: number | undefined;
  readonly site: Site;
  /** In W3C's format, the index of each part of the request. */
  readonly parts?: { readonly [Part in RequestPart]?: number };
  /** The "%" of each escape is itself escaped, as CloudFront does. */
  readonly escapesPercent?: boolean;
  /** Syslog or Docker Compose has put a prefix before each line. */
  readonly hasPrefix?: boolean;
}

/** How many fields a line of CDX or crawl.log must have. */
export function leastFields({ format, names }: FieldsLayout): number {
  return format === "crawl.log" ? names.indexOf("thread") : names.length;
}
