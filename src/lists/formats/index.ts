import type { FormatName, Open, OutputFormat } from "../list.js";
import type { Writer } from "../output/values.js";
import { openLines, openStatements } from "./lines.js";

export type { FormatName, OutputFormat, ReadOptions } from "../list.js";

export interface Format {
  /** Extensions that settle the format of a file. */
  readonly extensions?: readonly string[];
  /**
   * Extensions that a plain list may also have, as in urls.log. They decide a list's format only if its content does
   * not.
   */
  readonly hints?: readonly string[];
  /** Matches the first line that is not blank, trimmed. If several formats match, the first in the table wins. */
  readonly start?: RegExp;
  /** Loads the format's reader. A format without a reader is not a list, or is binary and read by urikit/node. */
  readonly load?: () => Promise<Open>;
  /** The format that rows of this format are written back in. Undefined for a format that has no rows. */
  readonly writtenAs?: string;
  /** Rows of any format can be converted to this format. */
  readonly isOutput?: true;
  /** Loads the format's `Writer`. An output format without one needs all its rows first, and urikit/node writes it. */
  readonly loadWriter?: () => Promise<Writer>;
  /** The format has no columns, so the option `column` does not apply. */
  readonly lacksColumns?: true;
  /** `extract` has a reader for this format. It reads all other formats as plain text. */
  readonly isDocument?: true;
}

const TABLE = {
  lines: { load: async () => openLines, writtenAs: "lines", lacksColumns: true },
  nt: { extensions: ["nt", "nq"], load: async () => openStatements, writtenAs: "nt", lacksColumns: true },
  text: { extensions: ["txt"], isDocument: true },
  markdown: { extensions: ["md", "markdown"], isDocument: true },
  csv: {
    extensions: ["csv"],
    load: async () => (await import("./table.js")).openCsv,
    writtenAs: "csv",
    isOutput: true,
    loadWriter: async () => (await import("../output/delimited.js")).csv,
    isDocument: true,
  },
  tsv: {
    extensions: ["tsv", "tab"],
    load: async () => (await import("./table.js")).openTsv,
    writtenAs: "tsv",
    isOutput: true,
    loadWriter: async () => (await import("../output/delimited.js")).tsv,
    isDocument: true,
  },
  jsonl: {
    extensions: ["jsonl", "ndjson", "jl"],
    load: async () => (await import("./json.js")).openJsonLines,
    writtenAs: "jsonl",
    isOutput: true,
    loadWriter: async () => (await import("../output/json-lines.js")).jsonLines,
    isDocument: true,
  },
  cdx: {
    hints: ["cdx", "cdxj"],
    start: /^(?:CDX(?:[ \t][A-Za-z]){2}|!OpenWayback-CDXJ|!meta |\S+ \d{14,17}(?: |$)|\d{14} https?:)/,
    load: async () => (await import("./cdx.js")).openCdx,
    writtenAs: "cdx",
  },
  log: {
    hints: ["log"],
    // An access log, or Heritrix's crawl.log. input/sniff.ts detects the logs that need more than this pattern.
    start:
      /^(?:(?:\S+ ){3,12}\[\d\d\/\w{3}\/\d{4}[^\]\n]{9,16}\] "|(?:\d{4}-\d\d-\d\dT[\d:.]{8,16}Z|\d{17}) +-?\d+ +[\d-]+ \S+ )/,
    load: async () => (await import("./log.js")).openLog,
    writtenAs: "log",
  },
  json: {
    hints: ["json", "har"],
    start: /^(?:\[\s*(?:["{[\]]|$)|\{\s*(?:"|\}|$))/,
    load: async () => (await import("./json.js")).openJson,
    writtenAs: "jsonl",
    isDocument: true,
  },
  // One line is not enough to tell XML from HTML, so input/markup.ts does that.
  xml: {
    hints: ["xml", "rss", "atom", "opml", "rdf"],
    load: async () => (await import("./xml.js")).openXml,
    writtenAs: "lines",
    lacksColumns: true,
    isDocument: true,
  },
  html: {
    hints: ["html", "htm", "shtml"],
    load: async () => (await import("./html.js")).openHtml,
    writtenAs: "lines",
    lacksColumns: true,
    isDocument: true,
  },
  xhtml: { hints: ["xhtml", "xht"], isDocument: true },
  svg: { hints: ["svg", "svgz"], isDocument: true },
  warc: {
    hints: ["warc", "wat", "wet"],
    start: /^WARC\/\d/,
    load: async () => (await import("./warc.js")).openWarc,
    writtenAs: "lines",
  },
  // These two are known by their magic numbers (input/signature.ts).
  xlsx: { extensions: ["xlsx"], writtenAs: "csv", isOutput: true, isDocument: true },
  parquet: { extensions: ["parquet"], writtenAs: "parquet", isOutput: true, isDocument: true },
  // This format is only written. A sitemap is read as xml.
  sitemap: {
    extensions: ["xml"],
    isOutput: true,
    loadWriter: async () => (await import("../output/sitemap.js")).sitemap,
  },
} satisfies Record<FormatName | OutputFormat | "nt" | "text" | "markdown" | "xhtml" | "svg", Format>;

/** The name of any format in the table. */
export type AnyFormat = keyof typeof TABLE;

type FormatWith<Field> = { [Name in AnyFormat]: Field extends keyof (typeof TABLE)[Name] ? Name : never }[AnyFormat];

export type DocumentFormat = FormatWith<"isDocument">;

export const FORMATS: Readonly<Record<AnyFormat, Format>> = TABLE;

export function formatsWhere(test: (format: Format) => unknown): AnyFormat[] {
  return (Object.keys(FORMATS) as AnyFormat[]).filter((name) => test(FORMATS[name]));
}

/** N-Triples is left out, since only `urikit check` reads it. */
export const FORMAT_NAMES: readonly string[] = formatsWhere((format) => format.writtenAs && format !== FORMATS.nt);

/** The last extension of a file's name, in lower case and not counting that of its compression. */
export function extensionOf(name: string): string {
  const [, ...extensions] = (name.toLowerCase().split(/[/\\]/).at(-1) as string).split(".");
  return extensions.findLast((extension) => !/^(?:gz|zst|xz|bz2)$/.test(extension)) ?? "";
}

/** The format that a file's name stands for, if any. */
export function formatNamed(name: string): AnyFormat | undefined {
  const extension = extensionOf(name);
  return formatsWhere(({ extensions, hints }) => extensions?.includes(extension) || hints?.includes(extension))[0];
}

export const OUTPUT_FORMATS = formatsWhere(({ isOutput }) => isOutput) as readonly OutputFormat[];

/** The format of output that a file's name stands for, if any. */
export function outputFormatNamed(name: string): OutputFormat | undefined {
  return OUTPUT_FORMATS.find((format) => FORMATS[format].extensions?.includes(extensionOf(name)));
}

/** The format whose reader gives the rows of a file in this format, if they are text. XHTML is read as HTML. */
export function asList(format: AnyFormat | undefined): AnyFormat | undefined {
  if (format === "xhtml") return "html";
  return format && FORMATS[format].load ? format : undefined;
}
