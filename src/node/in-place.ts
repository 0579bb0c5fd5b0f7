// Guards an input that the output would replace, and says how much of an input's style an output file keeps.
import { ListError } from "../lists/error.js";
import type { List } from "../lists/list.js";
import { type KeptTitles, PLAIN_STYLE, type Style, savedStyleOf } from "../lists/style.js";
import type { RowWriter } from "../lists/writer.js";
import type { Target } from "./sink.js";
import { isSameFile, statOf } from "./source.js";

export const isFile = (target: Target): target is string =>
  typeof target === "string" && target !== "-" && target !== "/dev/stdout";

export function isInPlace(target: Target, inputs: readonly string[]): target is string {
  return isFile(target) && inputs.some((path) => isSameFile(statOf(target), statOf(path)));
}

export function notInPlace(path: string, replacement: string): ListError {
  return new ListError("wrong-option", `${path}: this input would be replaced by ${replacement}; name another file`);
}

/**
 * Throws if replacing an input would lose more than rows: its other content, its format or its compression. The content
 * decides, whatever the file is named.
 */
export function requireWritable(
  path: string,
  { origin, saved, isUnpacked }: List & { isUnpacked: boolean },
  writer: RowWriter,
): void {
  const format = saved?.convertedFrom;
  if (format !== undefined && origin.layout.kind !== "packed")
    throw notInPlace(path, `its rows alone, and all else in the ${format} file would be lost`);
  if (!writer.isInFormat(origin)) throw notInPlace(path, "its rows in another format");
  if (isUnpacked && !/\.gz$/i.test(path)) throw notInPlace(path, "text that is not compressed");
}

export function styleOf(target: Target, list: List, kept: KeptTitles): Style {
  return isFile(target) ? savedStyleOf(list, kept) : PLAIN_STYLE;
}
