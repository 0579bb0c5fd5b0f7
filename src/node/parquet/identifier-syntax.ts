import { isUtf8 } from "node:buffer";
import { type Cell, faulty, type Syntax } from "../../lists/row.js";

export function missingAt(path: readonly string[]): Cell {
  return faulty("", "identifier-missing", `the line has no string called "${path.join(".")}"`);
}

/** The syntax of records that are just the stored bytes of an identifier. They are never written as rows. */
export function identifierSyntax(path: readonly string[]): Syntax {
  return {
    cut: () => undefined,
    spell: (url) => url,
    read(written, bytes) {
      // Bytes that are not UTF-8 are read as base64, as they are when the whole row is read as JSON.
      const text = isUtf8(bytes) ? written : Buffer.from(bytes).toString("base64");
      const url = text.trim();
      return url === "" ? missingAt(path) : { text, url, start: 0, end: text.length, offset: 0 };
    },
  };
}
