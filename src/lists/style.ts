// What an output file keeps from its input besides the rows: the byte order mark, the titles and the line end.
import { concat, decode, encode, NO_BYTES } from "./bytes.js";
import type { List } from "./list.js";

/** What goes before the header, and after each row. */
export interface Style {
  readonly start: Uint8Array;
  readonly lineEnd: string;
}

export const PLAIN_STYLE: Style = { start: NO_BYTES, lineEnd: "\n" };

/**
 * Which lines above a list's header are kept. `separator` keeps only Excel's `sep=` line, for rows that are not
 * converted.
 */
export type KeptTitles = "all" | "separator" | "none";

/** The first line with which a table tells Excel its separator, such as `sep=;`, with its line end. Empty if there is none. */
export function separatorLineOf(head: Uint8Array): Uint8Array {
  return encode(/^(?:sep=[\t -~]|"sep=[\t -~]")(?:\r\n?|\n)/i.exec(decode(head.subarray(0, 16)))?.[0] ?? "");
}

export function savedStyleOf({ saved, titles = NO_BYTES }: List, kept: KeptTitles): Style {
  if (saved === undefined) return PLAIN_STYLE;
  const above = { all: titles, separator: separatorLineOf(titles), none: NO_BYTES }[kept];
  return { start: concat([encode(saved.needsMark ? "\uFEFF" : ""), above]), lineEnd: saved.lineEnd };
}

/** All that stands above the rows. */
export function headingOf({ start, lineEnd }: Style, header: Uint8Array | undefined): Uint8Array {
  return header ? concat([start, header, encode(lineEnd)]) : start;
}
