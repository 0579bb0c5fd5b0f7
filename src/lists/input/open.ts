import { unknownName } from "../../syntax/core/choice.js";
import { ListError } from "../error.js";
import { type AnyFormat, asList, FORMAT_NAMES, FORMATS, formatNamed } from "../formats/index.js";
import { emptyList } from "../formats/lines.js";
import type { List, OpenOptions } from "../list.js";
import type { Input } from "./input.js";
import { signatureOf } from "./signature.js";
import { listFormatOf } from "./sniff.js";
import { inDeclaredCharset, inUtf8 } from "./text.js";

const LOG_FORMATS: readonly AnyFormat[] = ["log", "json", "jsonl"];

/** A file that starts with this many NULs has a hole. Fewer NULs may be the start of UTF-16 or UTF-32. */
const HOLE_BYTES = 4;

function startsWithZeros({ name }: Input): ListError {
  return new ListError(
    "unreadable",
    `${name}: this is binary data, not a list; it starts with NUL bytes, which only a log may do`,
  );
}

/** Opens a list in any format that is text. */
export async function openList(source: Input, options: OpenOptions): Promise<List> {
  const stated = options.format as AnyFormat | undefined;
  if (stated !== undefined && stated !== "nt" && !FORMAT_NAMES.includes(stated))
    throw unknownName("choice", stated, FORMAT_NAMES);
  const binary = await signatureOf(source);
  if (binary !== undefined)
    throw new ListError("unreadable", `${source.name}: this is ${binary} data, which urikit/node reads`);

  // logrotate's copytruncate leaves a hole of NULs where the log's old lines were.
  const head = await source.peek((bytes) => bytes.length >= HOLE_BYTES || bytes.some(Boolean));
  const hasHole = head.length >= HOLE_BYTES && !head.subarray(0, HOLE_BYTES).some(Boolean);
  if (hasHole) await source.skipZeros();
  const marked = await inUtf8(source, options.charset);
  const { bytes, isWhole } = await marked.input.sample(1);
  if (isWhole && bytes.every((byte) => byte <= 0x20 && byte >= 0x09) && stated !== "nt") {
    if (hasHole) throw startsWithZeros(source);
    // An empty file is an empty list, except in XML: even a sitemap without pages has a root element.
    if ((stated ?? formatNamed(source.name)) !== "xml") return emptyList(source.name);
    throw new ListError(
      "damaged",
      `${source.name}: this file is empty, which a sitemap or feed never is; a download may have failed`,
    );
  }
  const format = stated ?? (await listFormatOf(marked.input, options));
  if (hasHole && !LOG_FORMATS.includes(format)) throw startsWithZeros(source);
  const { input, charset, hasMark } = options.isDecoded ? marked : await inDeclaredCharset(marked, format);
  const { load, writtenAs, lacksColumns } = FORMATS[format];
  if (load === undefined) throw new ListError("unreadable", `${input.name}: this does not start as ${format} files do`);
  if (options.column !== undefined && !options.mayLackColumns && lacksColumns)
    throw new ListError("wrong-option", `${input.name}: \`column\` needs a table; name its format with \`format\``);

  const lineEnd = await input.firstLineEnd();
  const open = await load();
  const list = await open(input, { ...options, charset, promisedFormat: stated ?? asList(formatNamed(input.name)) });
  const { layout } = list.origin;
  // A file that is called JSON may prove to be JSON Lines, which is written back as it came.
  const isConverted = layout.kind === "json" ? layout.countsRecords : writtenAs !== format;
  const saved = isConverted
    ? { convertedFrom: format, needsMark: false, lineEnd: "\n" }
    : { convertedFrom: undefined, needsMark: hasMark || (input !== source && layout.kind === "table"), lineEnd };
  return { ...list, saved };
}
