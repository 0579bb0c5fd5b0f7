import { statSync } from "node:fs";
import { ARGUMENTS } from "../lists/formats/lines.js";
import type { Row } from "../lists/row.js";
import { withDefaultScheme } from "../syntax/uri/default-scheme.js";

/** Suggests `-f` if an argument that was read as a URL is the name of a file. Otherwise it is empty. */
export function fileAdvice({ file, url }: Row): string {
  try {
    return file === ARGUMENTS && statSync(url).isFile() ? ` (to read the file, use -f ${url})` : "";
  } catch {
    return "";
  }
}

const SEE_BASE = " (see --base)";
const SEE_SCHEME = " (see --default-scheme)";

/** A fuller form of the advice, for a file in which every row is invalid. */
export function remedyFor(advice: string): string | undefined {
  if (advice === SEE_BASE) return "they are paths; name their site, as with --base https://example.com";
  return advice === SEE_SCHEME ? "they lack a scheme; give one, as with --default-scheme https" : undefined;
}

/** Text to append to an invalid row's message, which names a flag that would help. It is empty if none would. */
export function adviceOn(row: Row, code: string): string {
  const asFile = fileAdvice(row);
  const lacksScheme = withDefaultScheme(row.url, "https") !== row.url;
  if (code === "not-a-url" && lacksScheme) return SEE_SCHEME;
  if (asFile !== "" || code !== "missing-scheme-non-relative-URL") return asFile;
  const { layout } = row.origin;
  if (layout.format === "lines" && row.line === 1 && /^\{|[,;\t]/.test(row.url))
    return " (for a table or JSON Lines, see --format)";
  if (lacksScheme) return SEE_SCHEME;
  return row.url.startsWith("/") && layout.format !== "arguments" ? SEE_BASE : "";
}
