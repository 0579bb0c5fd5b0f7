import { decode } from "../bytes.js";
import { looksLikeUrl } from "../formats/columns.js";
import { type AnyFormat, asList, FORMATS, formatNamed, formatsWhere } from "../formats/index.js";
import { ACCESS_LINE, ALB_LINE, ELB_LINE, JSON_LINE, PREFIXED_LINE, W3C_LINE } from "../formats/log-starts.js";
import type { OpenOptions } from "../list.js";
import type { Input } from "./input.js";
import { refuseBinary } from "./signature.js";
import { firstLineOf } from "./text.js";

/** Matches a declaration, a comment or a tag, but not the IRI in angle brackets that N-Triples starts with. */
const MARKUP = /^<(?:[!?]|[A-Za-z][\w.:-]{0,130}(?:[\s>]|\/>|$))/;

const PHP_MESSAGE = /^(?:PHP )?(?:Warning|Notice|Deprecated|Strict Standards): /;

/** The format that the start of a text shows, if any. With `mayBeProse`, a tag may also start Markdown or text. */
export async function sniff(input: Input, mayBeProse = false): Promise<AnyFormat | undefined> {
  const first = await firstLineOf(input);
  if (MARKUP.test(first)) return (await import("./markup.js")).markupOf(input, mayBeProse);
  if (PHP_MESSAGE.test(first) && (await (await import("./markup.js")).feedStart(input)) > 0) return "xml";
  return formatsWhere(({ start }) => start?.test(first))[0] ?? ((await isLog(input, first)) ? "log" : undefined);
}

/** Whether the input is a log. Its first entry may come after directives, comments or a service's own messages. */
async function isLog(input: Input, first: string): Promise<boolean> {
  const isShown = (line: string): boolean =>
    [W3C_LINE, ALB_LINE, ELB_LINE, JSON_LINE].some((pattern) => pattern.test(line)) ||
    (PREFIXED_LINE.test(line) && ACCESS_LINE.test(line));
  if (isShown(first)) return true;
  if (!first.startsWith("#") && !PREFIXED_LINE.test(first)) return false;
  const { bytes } = await input.sample();
  return decode(bytes)
    .split(/[\r\n]/)
    .some(isShown);
}

/**
 * The format of a list, judged by its name's extension, then by how it starts, and last by whether it looks like a
 * table.
 */
export async function listFormatOf(input: Input, options: OpenOptions): Promise<AnyFormat> {
  const byName = asList(formatNamed(input.name));
  const named = byName === "nt" && !options.readsStatements ? "lines" : byName;
  const settled = named && !FORMATS[named].hints ? named : undefined;
  if (options.holdsText) return settled ?? "lines";

  // The first line is enough for a plain list, so its rows flow as a slow pipe delivers them.
  const first = await firstLineOf(input);
  const isPlain = looksLikeUrl(first) && !/[\0- ,;|]/.test(first);
  const wantsColumn = options.column !== undefined && !options.mayLackColumns;
  if (isPlain && !wantsColumn) return settled ?? "lines";
  const shown = asList(await sniff(input));
  // The blocks of a WARC file may be binary.
  if (shown === "warc") return shown;
  // CloudFront's logs have tabs, and are often saved as TSV.
  if (shown === "log" && first.startsWith("#")) return shown;

  const known = settled ?? shown;
  const { bytes } = await input.sample(known ? 1 : undefined);
  refuseBinary(input.name, bytes);
  if (known !== undefined) return known;
  const lines = decode(bytes).split(/[\r\n]/);
  if (named !== undefined && !lines.some((line) => looksLikeUrl(line) && !/\s/.test(line.trim()))) return named;
  if (wantsColumn) return "csv";
  return (await import("../formats/table-layout.js")).tableOrLines(input, options);
}
