import { JsonScanner, LENIENT } from "../../find/json/scanner.js";
import { decode } from "../../lists/bytes.js";
import { columnsWithUrls } from "../../lists/formats/columns.js";
import { type AnyFormat, FORMATS, formatNamed } from "../../lists/formats/index.js";
import { bestShape, cellsOf } from "../../lists/formats/table-layout.js";
import type { TableRecord } from "../../lists/formats/table-scanner.js";
import type { Input } from "../../lists/input/input.js";
import { CODE, headOf, MARKDOWN } from "../../lists/input/markup.js";
import { sniff } from "../../lists/input/sniff.js";
import { firstLineOf } from "../../lists/input/text.js";
import type { CommonOptions } from "../../lists/list.js";

const MARKDOWN_LINK = /(?<![\w\])])\[[^[\]\n]{0,256}\](?:\(|: \S)/;
const PAGE = /^<(?:!doctype html|html|head|body)[\s>]/im;
const HAS_TAG = /<[a-z][a-z\d-]{0,32}\s[^<>=]{1,256}=/i;

/** The format of a document: by its name's extension, else by how it starts, else a table or some kind of prose. */
export async function documentFormatOf(input: Input, { base, onNote }: CommonOptions): Promise<AnyFormat> {
  const named = formatNamed(input.name);
  if (named !== undefined && named !== "json" && FORMATS[named].isDocument) return named;
  const first = await firstLineOf(input);
  if (named === "json" && /^(?:[[{"]|\/[/*])/.test(first)) return named;
  const shown = await sniff(input, true);
  if (shown === "json" ? await isAllJson(input) : shown && FORMATS[shown].isDocument) return shown as AnyFormat;
  const table = shown === "json" || first.startsWith("<") ? undefined : await tableOf(input, first, onNote);
  if (table !== undefined) return table;
  if (base !== undefined) return withRelativeLinks((await headOf(input)).text);
  const mayStartMarkdown = /^(?:<[!a-z]{1,16}[\s>-]|---\s*$)/im.test(first) || MARKDOWN.test(first);
  return mayStartMarkdown && hasMarkdownLink((await headOf(input)).text) ? "markdown" : "text";
}

/** Text that looks like code needs another sign of Markdown, since `a[i](b)` is a call there and not a link. */
function hasMarkdownLink(text: string): boolean {
  return MARKDOWN_LINK.test(text) && (!CODE.test(text) || MARKDOWN.test(text));
}

/**
 * The format to use when `base` is given, which suggests that the text has relative links. Markdown is the safer guess,
 * since its reader also finds links in tags and in plain text.
 */
function withRelativeLinks(text: string): "html" | "markdown" {
  if (PAGE.test(text) && !/^(?:```|~~~)/m.test(text)) return "html";
  return HAS_TAG.test(text) && !MARKDOWN.test(text) && !hasMarkdownLink(text) ? "html" : "markdown";
}

/** A log may mix lines of JSON with others, and is then text. A damaged object is still JSON. */
async function isAllJson(input: Input): Promise<boolean> {
  let hasName = false;
  const scanner = new JsonScanner(LENIENT, (kind) => {
    hasName ||= kind === "name";
  });
  scanner.scan((await headOf(input)).text, false);
  return scanner.fault === undefined || (hasName && scanner.path.length > 0);
}

/** Prose has commas too, so a table must have rows of one width and a column of URLs. */
async function tableOf(
  input: Input,
  first: string,
  onNote: CommonOptions["onNote"],
): Promise<"csv" | "tsv" | undefined> {
  // A short first line without a URL may be the title above a table.
  const isTitle = first.length < 200 && !/[/@]/.test(first);
  if (!/[,;\t]\S/.test(isTitle ? decode((await input.sample(5)).bytes) : first)) return undefined;
  const { delimiter, header, rows, width, agreeing } = await bestShape(input, [",", ";", "\t"], {});
  const isTable =
    width > 1 &&
    rows.length >= (header === undefined ? 2 : 1) &&
    agreeing >= Math.max(1, 0.9 * (rows.length - 1)) &&
    columnsWithUrls(cellsOf(rows), width, true).length > 0;
  if (!isTable) return undefined;
  if (delimiter === "\t") return "tsv";
  const { bytes } = await input.sample();
  const mayBeOneUrl = ({ start, end }: TableRecord): boolean =>
    /^[a-z]+:[^\s"]*$/i.test(decode(bytes.subarray(start, end)));
  if (header !== undefined || !rows.every(mayBeOneUrl)) return "csv";
  const message = `every line has a "${delimiter}", and is read as text; if this is a table, say \`format: "csv"\``;
  onNote?.({ file: input.name, line: 1, column: 1, code: "format-ambiguous", message });
  return undefined;
}
