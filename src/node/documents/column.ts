import { JsonStream } from "../../find/json/stream.js";
import type { FindOptions } from "../../find/links/find.js";
import { linksInValue } from "../../find/values/links.js";
import type { DocumentLink } from "../../find/values/stream.js";
import type { AuditOptions } from "../../lists/audit.js";
import { MAX_DEPTH } from "../../lists/limits.js";
import type { List, ReadOptions } from "../../lists/list.js";
import { rowsOf } from "../../lists/read-list.js";
import type { Row } from "../../lists/row.js";
import { textOf } from "../../syntax/uri/identifier.js";
import { read } from "../../syntax/uri/read.js";
import { whatwg } from "../../syntax/whatwg/standard.js";

type ColumnOptions = FindOptions & Pick<ReadOptions, "base">;

const BATCH_ROWS = 2048;

/** A path such as /a is not a link in running text, but it is a link when it fills a cell of the chosen column. */
const isPath = ({ url }: Row): boolean => /^\/\S*$/.test(url);

/** The links in a row's cell. If the cell is an array or an object of JSON, its strings are searched. */
function linksInCell(row: Row, column: string | number, options: ColumnOptions): Pick<DocumentLink, "text" | "href">[] {
  const href = isPath(row) && options.base !== undefined && read(whatwg, row.url, { base: textOf(options.base) })?.href;
  if (href) return [{ text: row.url, href }];
  if (row.url !== "") return linksInValue(row.url, options);
  const cell = row.origin.layout.kind === "json" ? row.cell(column) : undefined;
  if (cell === undefined || !/^[[{]/.test(cell)) return [];
  const stream = new JsonStream(options, MAX_DEPTH);
  return [...stream.write(cell), ...stream.end(false)];
}

/**
 * The links in one column. The list must have been opened with that column as its identifiers' column. Each link is
 * given the line and column of its cell.
 */
export async function* linksInColumn(
  list: List,
  column: string | number,
  options: ColumnOptions & AuditOptions,
): AsyncGenerator<DocumentLink[]> {
  const { onNote, onFault = onNote, onValid } = options;
  // A cell need not be a URL, so no file is refused for having none.
  onValid?.(list.origin.file);
  const links: DocumentLink[] = [];
  let count = 0;
  let needsNote = options.base === undefined;
  try {
    for await (const row of rowsOf(list)) {
      const { file, line, problem } = row;
      const place = { line, column: row.column };
      if (needsNote && isPath(row)) {
        needsNote = false;
        onNote?.({ file, ...place, code: "skipped", message: "the paths in this column are links only with `base`" });
      }
      if (problem !== undefined && problem.code !== "identifier-missing")
        onFault?.({ file, ...place, ...problem }, row);
      else for (const { text, href } of linksInCell(row, column, options)) links.push({ ...place, text, href });
      if (++count % BATCH_ROWS === 0) yield links.splice(0);
    }
  } catch (error) {
    yield links;
    throw error;
  }
  yield links;
}
