export type Format = "lines" | "csv" | "tsv" | "jsonl" | "nt";

export const LIST_FORMATS: readonly Format[] = ["lines", "csv", "tsv", "jsonl"];

const EXTENSIONS = new Map(
  Object.entries({ csv: "csv", tsv: "tsv", tab: "tsv", jsonl: "jsonl", ndjson: "jsonl", nt: "nt", nq: "nt" } as const),
);

/** The last extension of a file's name, in lower case and not counting ".gz". */
export function extensionOf(path: string): string {
  return /\.(\w+?)(?:\.gz)?$/.exec(path.toLowerCase())?.[1] ?? "";
}

/** The format that a file's name implies, among those that the command reads. */
export function formatOf(path: string, formats: readonly Format[]): Format {
  const format = EXTENSIONS.get(extensionOf(path));
  return format !== undefined && formats.includes(format) ? format : "lines";
}
