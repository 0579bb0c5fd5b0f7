export type Format = "lines" | "nt";

export const LIST_FORMATS: readonly Format[] = ["lines"];

const EXTENSIONS = new Map<string, Format>([
  ["nt", "nt"],
  ["nq", "nt"],
]);

/** The format that a file's name implies, among those that the command reads. */
export function formatOf(path: string, formats: readonly Format[]): Format {
  const extension = /\.(\w+?)(?:\.gz)?$/.exec(path.toLowerCase())?.[1];
  const format = EXTENSIONS.get(extension ?? "");
  return format !== undefined && formats.includes(format) ? format : "lines";
}
