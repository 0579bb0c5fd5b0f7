import { statSync } from "node:fs";
import { ARGUMENTS } from "../lists/formats/lines.js";
import type { Row } from "../lists/row.js";
import { withDefaultScheme } from "../syntax/uri/default-scheme.js";

/** For an argument that is invalid because it was meant as a file. */
export function fileAdvice({ file, url }: Row): string {
  try {
    return file === ARGUMENTS && statSync(url).isFile() ? ` (to read the file, use -f ${url})` : "";
  } catch {
    return "";
  }
}

const SEE_BASE = " (see --base)";
const SEE_SCHEME = " (see --default-scheme)";

/** What to do about a file whose rows all get this advice. */
export function remedyFor(advice: string): string | undefined {
  if (advice === SEE_BASE) return "they are paths; name their site, as with --base https://example.com";
  return advice === SEE_SCHEME ? "they lack a scheme; give one, as with --default-scheme https" : undefined;
}

/** What to do about a row that is invalid, where a flag would help. */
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
