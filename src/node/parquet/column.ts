import { crc32 } from "node:zlib";
import type { ColumnChunk, ColumnMetaData, Compressors } from "hyparquet";
import { parquetHeader } from "hyparquet/src/column.js";
import { decompressPage } from "hyparquet/src/datapage.js";
import { NO_BYTES, type Span, viewOf } from "../../lists/bytes.js";
import { Refusal, readAt } from "../reading.js";
import { compressorsFor } from "./codecs.js";
import { ENCRYPTED } from "./file.js";
import { type Decompress, dataPage, type Page, type Values, valuesIn } from "./page.js";
import { damageIn, type Leaf } from "./schema.js";

const NO_SPANS = new Uint32Array();
const NO_PAGE: Page = {
  view: viewOf(NO_BYTES),
  starts: NO_SPANS,
  ends: NO_SPANS,
  definitionLevels: undefined,
  repetitionLevels: undefined,
};

/** Walks the entries of one column. */
export class ColumnCursor {
  /** The levels of the next entry. */
  definition = 0;
  repetition = 0;
  hasEnded = false;
  private page = NO_PAGE;
  private at = -1;
  private readonly value = { view: NO_PAGE.view, start: 0, end: 0 };

  constructor(
    readonly leaf: Leaf,
    private readonly pages: Iterator<Page>,
  ) {
    this.advance();
  }

  /** Passes the next entry, and gives its value if it has one. The span lasts until the next call. */
  take(): Span | null {
    const { leaf, definition, page, at, value } = this;
    if (this.hasEnded || definition > leaf.definition) throw damageIn(leaf);
    this.advance();
    if (definition < leaf.definition) return null;
    value.view = page.view;
    value.start = page.starts[at] as number;
    value.end = page.ends[at] as number;
    return value;
  }

  private advance(): void {
    this.at++;
    while (this.at >= this.page.starts.length && !this.hasEnded) this.turnPage();
    this.definition = this.page.definitionLevels?.[this.at] ?? 0;
    this.repetition = this.page.repetitionLevels?.[this.at] ?? 0;
  }

  private turnPage(): void {
    const { done, value } = this.pages.next();
    this.hasEnded = done === true;
    this.page = value ?? NO_PAGE;
    this.at = 0;
  }
}

/** Reads one column of a row group into memory, still compressed. */
export async function openColumn(path: string, chunk: ColumnChunk | undefined, leaf: Leaf): Promise<ColumnCursor> {
  if (chunk?.file_path)
    throw new Refusal("unreadable", "this Parquet file only refers to other files; name those files instead");
  if (chunk?.crypto_metadata) throw new Refusal("unreadable", ENCRYPTED);
  const column = chunk?.meta_data;
  if (!column?.codec || column.type !== leaf.element.type || String(column.path_in_schema) !== String(leaf.names)) {
    throw new Error("a row group does not fit the schema");
  }
  const compressors = await compressorsFor(column.codec);
  const start = Number(column.dictionary_page_offset || column.data_page_offset);
  if (start < 0) throw damageIn(leaf, "lies outside the file");
  const bytes = await readAt(path, start, Number(column.total_compressed_size));
  const cursor = new ColumnCursor(leaf, pagesOf(leaf, bytes, column, compressors));
  if (cursor.repetition > 0) throw damageIn(leaf, "starts within a row");
  return cursor;
}

/** Decodes a page at a time. hyparquet's own reader would hold the whole column, and checks no CRCs or counts. */
function* pagesOf(leaf: Leaf, bytes: Uint8Array, column: ColumnMetaData, compressors: Compressors): Generator<Page> {
  const reader = { view: viewOf(bytes), offset: 0 };
  const decompress: Decompress = (page, length) => decompressPage(page, length, column.codec, compressors);
  let dictionary: Values | undefined;
  for (let unread = Number(column.num_values); unread > 0; ) {
    const header = parquetHeader(reader);
    const stored = bytes.subarray(reader.offset, reader.offset + header.compressed_page_size);
    if (stored.length !== header.compressed_page_size) throw damageIn(leaf, "has a page that is cut off");
    if (header.crc !== undefined && header.crc >>> 0 !== crc32(stored))
      throw damageIn(leaf, "has an incorrect checksum");
    reader.offset += stored.length;
    const { type, uncompressed_page_size: size } = header;
    const { num_values: count = -1 } =
      header.dictionary_page_header ?? header.data_page_header_v2 ?? header.data_page_header ?? {};
    if (!(count >= 0 && count <= (type === "DICTIONARY_PAGE" ? 8 * size : unread))) throw damageIn(leaf);
    if (type === "DICTIONARY_PAGE" && header.dictionary_page_header) {
      dictionary = valuesIn(leaf, decompress(stored, size), count, "PLAIN");
    } else if (type === (header.data_page_header_v2 ? "DATA_PAGE_V2" : "DATA_PAGE") && !header.dictionary_page_header) {
      unread -= count;
      yield dataPage(leaf, header, stored, decompress, dictionary);
    } else throw damageIn(leaf, "has a page of an unknown type");
  }
}
