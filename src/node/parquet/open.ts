import { decode } from "../../lists/bytes.js";
import { columnsNamed, isNumber } from "../../lists/formats/columns.js";
import { pathIn } from "../../lists/formats/json-lines.js";
import { jsonSyntax } from "../../lists/formats/json-syntax.js";
import type { JsonLayout, PackedLayout } from "../../lists/formats/layout.js";
import { Input } from "../../lists/input/input.js";
import type { List, OpenOptions } from "../../lists/list.js";
import { sampleOf } from "../reading.js";
import { type ParquetFile, readFooter } from "./file.js";
import { identifierSyntax } from "./identifier-syntax.js";
import { identifierBlocks, jsonBlocks, packedBlocks } from "./rows.js";
import { fieldNamed, leafAt } from "./schema.js";
import { packedSyntax } from "./syntax.js";

/**
 * Opens a Parquet file as a list. With `isPacked` its records are packed rows (packed.ts), to be written as Parquet
 * again. Otherwise they are lines of JSON, or bare identifiers if the job needs no other column.
 */
export async function openParquet(
  source: string,
  name: string,
  options: OpenOptions,
  isPacked: boolean,
): Promise<List> {
  const file = await readFooter(source, name);
  const names = file.fields.map((field) => field.name);
  const path = await identifierPath(file, names, options);
  const { schema, key_value_metadata: keyValues = [] } = file.metadata;
  const packed: PackedLayout = { kind: "packed", format: "parquet", schema, keyValues, path };
  if (isPacked)
    return {
      origin: { file: name, layout: packed, syntax: packedSyntax(packed) },
      names,
      blocks: packedBlocks(file, path),
    };
  const only = options.isBrief && !options.needsColumns ? fieldNamed(file.fields, path[0] as string) : undefined;
  const leaf = only && leafAt(file.fields, path);
  if (leaf?.isText) {
    const origin = { file: name, layout: { ...packed, isBare: true }, syntax: identifierSyntax(path) };
    return { origin, names, blocks: identifierBlocks(file, leaf) };
  }
  const blocks = jsonBlocks(file, only ? [only] : file.fields, path);
  const members = only ? undefined : names;
  const layout: JsonLayout = { kind: "json", format: "jsonl", path, names: null, members, countsRecords: true };
  return { origin: { file: name, layout, syntax: jsonSyntax(layout) }, names, blocks };
}

/** The identifier is chosen as in JSON Lines. Rows are looked at only if the names of the fields do not settle it. */
async function identifierPath(file: ParquetFile, names: string[], options: OpenOptions): Promise<string[]> {
  const wanted = String(options.column ?? "url");
  const isNamed = !isNumber(wanted) && columnsNamed(names, [wanted]).length > 0;
  const sample: object[] = isNamed
    ? [Object.fromEntries(names.map((name) => [name, ""]))]
    : (await sampleOf(linesOf(file), 1)).map((line) => JSON.parse(line));
  return sample.length > 0 ? pathIn(new Input(file.name, []), sample, options) : wanted.split(".");
}

async function* linesOf(file: ParquetFile): AsyncGenerator<string[]> {
  for await (const { bytes, count } of jsonBlocks(file, file.fields, [])) yield decode(bytes).split("\n", count);
}

/** The whole rows as JSON Lines, for finding the links in every string. */
export async function* parquetAsJsonLines(source: string, name: string): AsyncGenerator<string> {
  const file = await readFooter(source, name);
  for await (const { bytes } of jsonBlocks(file, file.fields, [])) yield decode(bytes);
}
