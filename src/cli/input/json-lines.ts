import { matchEnd } from "../../syntax/core/text.js";
import { chooseColumn, columnsNamed } from "./column.js";
import { closingQuote } from "./quoted.js";
import { faultyRow, type Row } from "./row.js";

const BETWEEN_TOKENS = /[^"{}[\]]*/y;
const COLON = /\s*:\s*/y;

/** Where the value of a top-level member starts. Writing the object anew would round its big numbers. */
function valueStart(json: string, key: string): number {
  let [found, depth] = [0, 0];
  for (
    let index = matchEnd(BETWEEN_TOKENS, json, 0);
    index < json.length;
    index = matchEnd(BETWEEN_TOKENS, json, index)
  ) {
    if (json[index] !== '"') {
      depth += "{[".includes(json.charAt(index++)) ? 1 : -1;
      continue;
    }
    const end = closingQuote(json, index) + 1;
    const afterColon = matchEnd(COLON, json, end);
    if (depth === 1 && afterColon > end && JSON.parse(json.slice(index, end)) === key) found = afterColon;
    index = end;
  }
  return found;
}

function rowAt(json: string, start: number, value: string, file: string, line: number): Row {
  const text = value.trim();
  const replace = (next: string): string =>
    json.slice(0, start) + JSON.stringify(next) + json.slice(closingQuote(json, start) + 1);
  return { text, file, line, column: start + 2, with: (next) => (next === text ? json : replace(next)) };
}

/** Makes rows of JSON Lines, each an object or a bare string. The first object decides which member is read. */
export function jsonRows(column: string | undefined): (written: string, file: string, line: number) => Row | null {
  let name: string | undefined;
  return (written, file, line) => {
    const json = written.trim();
    if (json === "") return null;
    let value: unknown;
    try {
      value = JSON.parse(json);
    } catch {
      return faultyRow(json, file, line, "invalid-json", "the line is not JSON");
    }
    if (typeof value === "string") return rowAt(json, 0, value, file, line);
    const members = typeof value === "object" && value !== null && !Array.isArray(value) ? Object.entries(value) : [];
    const keys = members.map(([key]) => key);
    if (keys.length > 0) name ??= keys[chooseColumn(keys, column, file)];
    const [key, member] = members[columnsNamed(keys, name)[0] ?? -1] ?? [];
    if (key !== undefined && typeof member === "string" && member.trim() !== "")
      return rowAt(json, valueStart(json, key), member, file, line);
    return faultyRow(
      json,
      file,
      line,
      "identifier-missing",
      `the line has no string called "${name ?? column ?? "url"}"`,
    );
  };
}
