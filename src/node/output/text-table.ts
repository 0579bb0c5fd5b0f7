import { concat, encode } from "../../lists/bytes.js";
import type { Writer } from "../../lists/output/values.js";
import type { Style } from "../../lists/style.js";
import type { TableFormat } from "./held-table.js";

/** CSV or TSV of rows that were held back to learn their columns. */
export function textTable(writer: Writer, { start, lineEnd }: Style): TableFormat {
  return {
    async *encode({ columns, rows }) {
      const names = columns.map(({ name }) => name);
      yield concat([start, encode(writer.header?.(names) + lineEnd)]);
      for await (const batch of rows)
        yield encode(batch.map((values) => writer.line({ names, values }) + lineEnd).join(""));
    },
  };
}
