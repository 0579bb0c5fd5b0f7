import { refuseUnknownOptions } from "../syntax/core/known-options.js";
import { isArrayBuffer, isBytes } from "../syntax/core/realm.js";
import { Block } from "./block.js";
import { decode, encode } from "./bytes.js";
import { inQuotes, ListError } from "./error.js";
import type { ReadOptions } from "./formats/index.js";
import { fillsOfRecords, fillsOfText, splitAll } from "./input/blocks.js";
import { Input } from "./input/input.js";
import { openList } from "./input/open.js";
import { looksLikePath } from "./input/path.js";
import type { List } from "./list.js";
import { READ_OPTIONS } from "./option-names.js";
import { ROW_FORMATS, type Row } from "./row.js";
import { headingOf, savedStyleOf } from "./style.js";

/**
 * The content of a file: its text, its bytes, or a stream of either, such as a `Blob`'s or one of Node's.
 *
 * @example
 * const source: ListSource = new TextEncoder().encode("https://example.com/\n");
 * (await readList(source).next()).value.url; // => "https://example.com/"
 */
export type ListSource = string | Uint8Array | ArrayBuffer | Chunks | { stream(): unknown; readonly name?: string };

/**
 * The parts of a list other than its rows. They are known even if the list has no rows. To write the same file as the
 * command's `--output`, write `start` and then each row followed by `lineEnd`.
 *
 * @example
 * const heads: ListHead[] = [];
 * await readList("sep=;\r\nTitle;URL\r\n", { onHead: (head) => heads.push(head) }).next();
 * [heads[0].header, new TextDecoder().decode(heads[0].start)]; // => ["Title;URL", "sep=;\r\nTitle;URL\r\n"]
 */
export interface ListHead {
  /** `format` and `header` are the same as on each `Row`. */
  format: Row["format"];
  header: string | undefined;
  /** The extension of a file in which the rows stay as they are, such as `txt` or `csv`. */
  extension: string;
  /** The format that was read, if the rows are in a different format, as the rows of `html` and `xml` are. */
  convertedFrom: string | undefined;
  /** Any byte order mark, Excel's `sep=` line and the header, with their line ends. */
  start: Uint8Array;
  lineEnd: string;
}

function headOf(list: List): ListHead {
  const { layout, header } = list.origin;
  const style = savedStyleOf(list, "separator");
  const format = ROW_FORMATS[layout.format];
  // A JSON log keeps the extension "log", because writing it to a .jsonl file would add a URL to each line.
  const isJsonLog = layout.kind === "json" && layout.request !== undefined;
  return {
    format,
    extension: isJsonLog ? "log" : format === "lines" ? "txt" : format,
    header: header && decode(header.bytes),
    convertedFrom: list.saved?.convertedFrom,
    start: headingOf(style, header?.bytes),
    lineEnd: style.lineEnd,
  };
}

type Chunks = Iterable<string | Uint8Array> | AsyncIterable<string | Uint8Array>;

/** Safari cannot iterate over a stream, so streams are read through `getReader`. */
interface Readable {
  getReader(): { read(): Promise<{ done: boolean; value?: Uint8Array }>; cancel(): Promise<void> };
}

async function* bytesOf(source: ListSource | Readable): AsyncGenerator<Uint8Array> {
  if (typeof source === "string") yield encode(source);
  else if (isBytes(source)) yield source;
  else if (isArrayBuffer(source)) yield new Uint8Array(source);
  else if ("stream" in source) yield* bytesOf(source.stream() as Readable);
  else if (!("getReader" in source)) yield* bytesOfChunks(source);
  else {
    const reader = source.getReader();
    try {
      for (let next = await reader.read(); !next.done; next = await reader.read()) yield* bytesOf(next.value ?? "");
    } finally {
      await reader.cancel();
    }
  }
}

async function* bytesOfChunks(chunks: Chunks): AsyncGenerator<Uint8Array> {
  let followsUrl = false;
  for await (const chunk of chunks) {
    // Lines without their ends, as from readline, would be glued into one URL.
    const isUrl = typeof chunk === "string" && /^https?:\/\/[^\r\n]*$/i.test(chunk);
    if (isUrl && followsUrl)
      throw new TypeError("expected pieces of a file, not its lines; pass lines straight to a job such as dedupe");
    followsUrl = isUrl;
    yield* bytesOf(chunk);
  }
}

/**
 * Throws if `source` looks like a path, which would otherwise be read silently as one row. A caller that gives a `name`
 * is trusted to have passed content.
 */
function requireContent(source: ListSource, options: ReadOptions & { name?: string | undefined }): void {
  const expected = "expected the content of a file";
  const advice = "to read a file by its path, use readList of urikit/node";
  if (typeof source !== "string") {
    const members = [Symbol.iterator, Symbol.asyncIterator, "stream", "getReader"];
    if (isArrayBuffer(source) || members.some((member) => member in Object(source))) return;
    throw new TypeError(`${expected}, as text, bytes, a Blob or a stream such as a response's body; ${advice}`);
  }
  if (options.name === undefined && looksLikePath(source, options))
    throw new ListError(
      "unreadable",
      `${expected}, but ${inQuotes(source)} looks like a path; ${advice}; if it is a row, end it with a line break`,
    );
}

/**
 * The rows of a list, a block at a time. An async generator loops over this, since `yield* rowsOf(list)` would await each
 * row once more. A block's rows must be taken before the next block is asked for.
 */
export async function* rowsByBlock(first: List): AsyncGenerator<Iterable<Row>, void> {
  const block = new Block();
  for (let list: List | undefined = first; list !== undefined; list = list.next?.()) {
    block.origin = list.origin;
    for (const fills of [fillsOfRecords(list), list.text ? fillsOfText(list.text, splitAll) : []]) {
      for await (const fill of fills) {
        block.clear();
        fill.into(block);
        yield rowsIn(block);
      }
    }
  }
}

function* rowsIn(block: Block): Generator<Row, void> {
  for (let index = 0; index < block.count; index++) {
    const row = block.lastingRowAt(index);
    if (row !== null) yield row;
  }
}

export async function* rowsOf(list: List): AsyncGenerator<Row, void> {
  for await (const rows of rowsByBlock(list)) for (const row of rows) yield row;
}

/**
 * The rows of a list in any format that is text (docs/reference/formats.md). `name` gives the rows their `file`, and
 * its extension counts towards the format. `onHead` is called before the first row. It throws `ListError` where a file
 * cannot be read, after the rows before the damage; and for a text that looks like a path, such as `"links.csv"`,
 * which urikit/node reads.
 *
 * @example
 * const urls = [];
 * for await (const row of readList("<urlset><url><loc>https://example.com/?a&amp;b</loc></url></urlset>")) urls.push(row.url);
 * urls; // => ["https://example.com/?a&b"]
 */
export async function* readList(
  source: ListSource,
  options: ReadOptions & { name?: string | undefined; onHead?: ((head: ListHead) => void) | undefined } = {},
): AsyncGenerator<Row, void> {
  refuseUnknownOptions(options, [...READ_OPTIONS, "name", "onHead"], "readList");
  requireContent(source, options);
  const own = typeof source === "object" && "stream" in source ? source.name : undefined;
  const input = new Input(options.name ?? own ?? "<input>", bytesOf(source));
  try {
    const list = await openList(
      input,
      typeof source === "string" ? { ...options, charset: undefined, isDecoded: true } : options,
    );
    options.onHead?.(headOf(list));
    for await (const rows of rowsByBlock(list)) for (const row of rows) yield row;
  } finally {
    await input.close();
  }
}
