import { HtmlStream } from "../../find/html/stream.js";
import { JsonStream } from "../../find/json/stream.js";
import type { FindOptions } from "../../find/links/find.js";
import { linksInText } from "../../find/links/stream.js";
import { linksInMarkdown } from "../../find/markdown/stream.js";
import { linksInValue } from "../../find/values/links.js";
import type { DocumentLink } from "../../find/values/stream.js";
import { XmlStream } from "../../find/xml/stream.js";
import { TAB } from "../../lists/bytes.js";
import { ListError } from "../../lists/error.js";
import { type DocumentFormat, FORMATS } from "../../lists/formats/index.js";
import { inBatches, readLinks } from "../../lists/input/links.js";
import { inDeclaredCharset, inUtf8, TextReader } from "../../lists/input/text.js";
import { MAX_DEPTH } from "../../lists/limits.js";
import { encoding } from "../../syntax/charsets/encoding.js";
import type { RunOptions } from "../options.js";
import type { Sources } from "../source.js";
import { linksInColumn } from "./column.js";
import { documentFormatOf } from "./format.js";
import { delimiterOf, TableStream } from "./table.js";

export interface DocumentOptions
  extends FindOptions,
    Pick<RunOptions, "base" | "charset" | "column" | "sheet" | "onNote"> {
  format?: DocumentFormat | undefined;
}

const AS_TEXT = '; `format: "text"` reads any file as text';

function hasColumns(format: DocumentFormat): boolean {
  return FORMATS[format].writtenAs !== undefined && !FORMATS[format].lacksColumns;
}

/** The links of a file, or of standard input for "-", in batches. */
export async function* linksOf(
  sources: Sources,
  path: string,
  options: DocumentOptions,
): AsyncGenerator<DocumentLink[]> {
  const { column } = options;
  if (column !== undefined && options.format !== undefined && !hasColumns(options.format))
    throw new ListError("wrong-option", `\`column\` needs a table or JSON, and not \`format: "${options.format}"\``);
  if (column !== undefined)
    return yield* linksInColumn(await sources.open(path, { ...options, isBrief: true }), column, options);
  const { input, binary, sheet } = await sources.openBytes(path, { ...options, format: undefined });
  const { name } = input;
  if (binary?.format === "xlsx") return yield* linksInWorkbook(binary.file, name, { ...options, sheet });
  if (binary?.format === "parquet") return yield* linksInParquet(binary.file, name, options);
  const marked = await inUtf8(input, options.charset);
  const format = options.format ?? (await documentFormatOf(marked.input, options));
  const { input: text, charset } = await inDeclaredCharset(marked, format);
  const page = { base: options.base, encoding: charset === undefined ? undefined : encoding(charset) };
  const chunks = new TextReader().readStrictly(text);
  switch (format) {
    case "text":
      return yield* linksInText(chunks, options);
    case "markdown":
      return yield* linksInManual(chunks, name, options);
    case "html":
      for await (const links of readLinks(name, chunks, new HtmlStream(page))) yield links.map(({ link }) => link);
      return;
    case "xml":
    case "xhtml":
    case "svg": {
      const stream = new XmlStream({ ...options, ...page, isPage: format !== "xml", maxDepth: MAX_DEPTH });
      return yield* readLinks(name, chunks, stream, format === "xml" ? "" : '; `format: "html"` reads it as HTML');
    }
    case "json":
    case "jsonl":
      return yield* readLinks(name, chunks, new JsonStream(options, MAX_DEPTH), AS_TEXT);
    case "csv":
    case "tsv":
      return yield* readLinks(name, chunks, new TableStream(options, format === "tsv" ? TAB : await delimiterOf(text)));
    default:
      throw new ListError(
        "unreadable",
        `${name}: this does not start as ${format} files do; name its format with \`format\``,
      );
  }
}

/**
 * The links in Markdown. Manuals are full of placeholders such as `<http://localhost:port>`, so without a base an
 * invalid target gets a note and does not fail the run.
 */
async function* linksInManual(
  chunks: AsyncIterable<string>,
  file: string,
  options: DocumentOptions,
): AsyncGenerator<DocumentLink[]> {
  for await (const links of linksInMarkdown(chunks, { ...options, code: true })) {
    const usable = links.filter(({ line, column, href }) => {
      if (href !== null || options.base !== undefined) return true;
      options.onNote?.({ file, line, column, code: "skipped", message: "the target of this link is not a valid URL" });
      return false;
    });
    yield* inBatches(
      usable.map(({ line, column, text, href, element, attribute, rel, anchorText }) => ({
        line,
        column,
        text,
        href,
        element,
        attribute,
        rel,
        anchorText,
      })),
    );
  }
}

async function* linksInWorkbook(file: string, name: string, options: DocumentOptions): AsyncGenerator<DocumentLink[]> {
  const { sheetCells } = await import("../xlsx/open.js");
  for await (const rows of sheetCells(file, name, options)) {
    yield rows.flatMap(({ number: line, cells }) =>
      cells.flatMap((cell, at) =>
        linksInValue(cell, options).map(({ text, href }) => ({ line, column: at + 1, text, href })),
      ),
    );
  }
}

async function* linksInParquet(file: string, name: string, options: DocumentOptions): AsyncGenerator<DocumentLink[]> {
  const { parquetAsJsonLines } = await import("../parquet/open.js");
  yield* readLinks(name, parquetAsJsonLines(file, name), new JsonStream(options, MAX_DEPTH, true));
}
