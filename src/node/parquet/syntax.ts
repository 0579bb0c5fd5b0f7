import { isUtf8 } from "node:buffer";
import type { SchemaElement } from "hyparquet";
import { ByteWriter, bytesIn, decode, encode, viewOf } from "../../lists/bytes.js";
import type { PackedLayout } from "../../lists/formats/layout.js";
import type { Syntax } from "../../lists/row.js";
import { ColumnCursor } from "./column.js";
import { missingAt } from "./identifier-syntax.js";
import { type Found, JsonRenderer } from "./json.js";
import { Entries, packEntry, unpackRow, withValue } from "./packed.js";
import { fieldNamed, fieldsOf, leavesOf } from "./schema.js";

/** The syntax of packed rows (packed.ts). */
export function packedSyntax({ schema, path }: PackedLayout): Syntax {
  const fields = fieldsOf(schema as SchemaElement[]);
  const leaves = leavesOf(fields);
  const columns = leaves.map(() => new Entries());
  const json = new ByteWriter();

  /** Renders the one field that a path starts in, so that a cell reads as it does when rows are written as JSON. */
  function find(row: Uint8Array, [name = "", ...rest]: readonly string[]): Found | undefined {
    const field = fieldNamed(fields, name);
    if (field === undefined) return undefined;
    for (const column of columns) column.count = 0;
    const view = viewOf(row);
    unpackRow(view, 0, columns);
    const cursors: ColumnCursor[] = [];
    for (const leaf of field.leaves)
      cursors[leaf.index] = new ColumnCursor(leaf, [(columns[leaf.index] as Entries).page(view)].values());
    json.length = 0;
    return new JsonRenderer(cursors, [field.name, ...rest], json).row([field]);
  }

  function jsonNamed(name: string, bytes: Uint8Array): string | undefined {
    const found = find(bytes, [name]) ?? find(bytes, name.split("."));
    return found && decode(json.bytes.subarray(found.start, found.end));
  }

  return {
    // Packed rows come one by one, and have no text to cut or to spell.
    cut: () => undefined,
    spell: (url) => url,
    read(_, bytes) {
      const span = find(bytes, path)?.text;
      const stored = span && bytesIn(span);
      const url = stored && isUtf8(stored) ? decode(stored).trim() : "";
      if (!stored || url === "") return missingAt(path);
      const start = stored.byteOffset - bytes.byteOffset;
      return { text: "", url, start, end: start + stored.length, offset: 0 };
    },
    cell(name, { bytes }) {
      const cell = jsonNamed(name, bytes);
      return cell === "null" ? "" : cell?.startsWith('"') ? JSON.parse(cell) : cell;
    },
    isQuoted: (name, { bytes }) => jsonNamed(name, bytes)?.[0] === '"',
    binary: {
      replace: (bytes, { start, end }, url) => withValue(bytes, start, end, encode(url)),
      append(bytes, value) {
        const out = new ByteWriter(2 * bytes.length);
        out.write(bytes);
        packEntry(out, value, value === null ? 0 : 1, 0);
        return out.bytes;
      },
    },
  };
}
