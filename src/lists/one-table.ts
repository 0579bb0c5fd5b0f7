// The rows of several lists are written as one, so the lists must be laid out alike.
import { decode, restorerOf } from "./bytes.js";
import { inQuotes, ListError } from "./error.js";
import { isSameName } from "./formats/columns.js";
import type { List } from "./list.js";
import type { Origin } from "./row.js";
import type { RowWriter } from "./writer.js";

/** The format that the rows of a list are written in. */
function formatOf({ layout: { format } }: Origin): string {
  return format === "arguments" || format === "warc" ? "lines" : format;
}

/** False for an empty file and for identifiers given as arguments, which can be combined with any other list. */
export function hasLayout({ origin, isEmpty }: List): boolean {
  return !isEmpty && origin.layout.format !== "arguments";
}

/** Names the difference that keeps two lists of one format from being written as one table, or gives undefined. */
function differenceOf(
  { layout: own, header }: Origin,
  { layout: other, header: firstHeader }: Origin,
): string | undefined {
  const names = firstHeader?.names ?? [];
  const isSameHeader =
    header?.names.length === names.length &&
    header.names.every((name, index) => isSameName(name, names[index] as string));
  const areTables = own.kind === "table" && other.kind === "table";
  if (areTables && own.delimiter !== other.delimiter) return "separator";
  // The later parts of a file that was split have no header.
  if (header && !isSameHeader) return "header";
  if (areTables && own.column !== other.column) return "column of URLs";
  const arePacked = own.kind === "packed" && other.kind === "packed";
  if (arePacked && JSON.stringify(own.schema.slice(1)) !== JSON.stringify(other.schema.slice(1))) return "schema";
  // W3C logs may differ in their fields, since each log's #Fields line is written out with its rows.
  const areFields = own.kind === "fields" && other.kind === "fields" && own.format !== "w3c";
  return areFields && own.names.length !== other.names.length ? "count of fields" : undefined;
}

export function requireSameLayout({ origin }: List, { origin: first }: List, writer: RowWriter): void {
  const formats = [first, origin].map(formatOf);
  if (formats[0] !== formats[1])
    throw new ListError(
      "wrong-option",
      `the output can have one format, but the files are ${formats.join(" and ")}; to combine them, use \`urls\` or \`json\``,
    );
  // Converted rows all go under one header, so the files must also have the same column names after conversion.
  const [names, firstNames] = [origin, first].map((each) =>
    JSON.stringify(writer.conversionOf(each)?.headerOf(each.layout)),
  );
  const fault = differenceOf(origin, first) ?? (names === firstNames ? undefined : "header");
  if (fault !== undefined)
    throw new ListError(
      "wrong-option",
      `${origin.file}: its ${fault} differs from the first file's; to write only the URLs, use \`urls\``,
    );
}

/** The header to write above rows that keep their format, if any. Throws if `addColumn` cannot be applied. */
export function headerOf(
  { origin, names = origin.header?.names ?? [] }: List,
  writer: RowWriter,
): Uint8Array | undefined {
  const { addColumn } = writer.settings;
  const { header, syntax, layout } = origin;
  if (addColumn === undefined) return header?.bytes;
  const refuse = (fault: string): never => {
    throw new ListError("wrong-option", `${origin.file}: \`addColumn\`: ${fault}`);
  };
  if (names.some((name) => isSameName(name, addColumn))) refuse(`there is a column ${inQuotes(addColumn)} already`);
  if (syntax.binary || writer.conversionOf(origin)) return undefined;
  const append =
    syntax.append ??
    refuse(
      `the ${layout.format} format has no room for another column; convert it with \`outputFormat\`, or use \`json\``,
    );
  return header && restorerOf(header.bytes)(append(decode(header.bytes), addColumn, addColumn));
}

/**
 * Returns a check for a job that reorders rows. It throws if rows of a W3C log could end up under the wrong `#Fields`.
 */
export function fieldsKeeper(): (list: List, side: number, writer: RowWriter) => void {
  let first: string | undefined;
  return ({ origin, names }, _, writer) => {
    if (origin.layout.format !== "w3c" || !writer.echoes || writer.conversionOf(origin)) return;
    first ??= names?.join(" ");
    if (names?.join(" ") === first) return;
    const fault = "its #Fields changes, and `prefer` would move rows under the wrong #Fields";
    throw new ListError(
      "wrong-option",
      `${origin.file}: ${fault}; write a table with \`outputFormat\`, or only the URLs with \`urls\``,
    );
  };
}
