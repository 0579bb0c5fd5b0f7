// Chooses the encoder for an output that is more than a header and lines. Most encoders are loaded only when needed.
import type { List } from "../../lists/list.js";
import type { Conversion } from "../../lists/output/conversion.js";
import type { Style } from "../../lists/style.js";
import type { Encoder } from "../sink.js";
import { type Heading, HeldTable } from "./held-table.js";
import type { SitemapOptions } from "./sitemap-files.js";
import { TextTable } from "./text-table.js";

export interface EncoderOptions extends SitemapOptions {
  readonly heading: Heading;
  /** The columns of the lines that the kernel has written. */
  readonly members: readonly string[] | undefined;
  readonly style: Style;
  /** The first list whose whole rows are written, if any. */
  readonly first: List | undefined;
}

export async function encoderOf(
  { format, writer }: Conversion,
  options: EncoderOptions,
  mayAddThread = false,
): Promise<Encoder> {
  const { heading, style, first } = options;
  if (format === "sitemap") return new (await import("./sitemap-files.js")).SitemapFiles(options);
  if (writer !== undefined) return new TextTable(writer, style, heading, options.members);
  if (format === "xlsx") return new HeldTable((await import("../xlsx/write.js")).xlsxTable, heading);
  const start = mayAddThread
    ? (await import("../parquet/writer-thread.js")).threadedEncoder
    : (await import("../parquet/writer.js")).parquetEncoder;
  if (first?.origin.layout.kind === "packed") return start(first.origin.file, first.origin.layout, heading.last);
  return new HeldTable((await import("../parquet/from-table.js")).parquetTable(start), heading);
}
