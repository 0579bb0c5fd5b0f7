// The cells of a row under their names, in whichever format the row came.
import { STRICT, stringAt } from "../../find/json/scanner.js";
import { isRemark } from "../formats/analytics.js";
import { childrenOf, jsonStart } from "../formats/json-syntax.js";
import type { FieldsLayout, JsonLayout, Layout, TableLayout } from "../formats/layout.js";
import { NO_DELIMITER, TableScanner } from "../formats/table-scanner.js";
import type { Row, Syntax } from "../row.js";
import { type Cells, distinctNames, type Typed, textIn, type Value } from "./values.js";

const knownNames = new WeakMap<Layout, readonly string[] | undefined>();

/** The names of a list's columns. Undefined if each row has its own names, as the objects of JSON do. */
export function namesOf(layout: Layout): readonly string[] | undefined {
  if (!knownNames.has(layout)) {
    const names = writtenNamesOf(layout);
    knownNames.set(layout, names ? distinctNames(names) : undefined);
  }
  return knownNames.get(layout);
}

function writtenNamesOf(layout: Layout): readonly string[] | null | undefined {
  switch (layout.kind) {
    case "lines":
      return [layout.format === "nt" ? "statement" : "url"];
    case "table": {
      const width = layout.delimiter === null ? 1 : layout.width;
      return (
        layout.names?.map((name) => name.trim()) ?? (Number.isFinite(width) ? unnamed(width, layout.column) : undefined)
      );
    }
    case "json":
      return layout.members;
    case "fields":
      // Each #Fields of a W3C log may name other columns.
      if (layout.format === "w3c") return undefined;
      return hasExtra(layout) ? [...layout.names, "extra"] : layout.names;
    case "packed":
      return undefined;
  }
}

/** A server may log more fields than its format names, so such logs get a last column, "extra", for the rest. */
function hasExtra({ format }: FieldsLayout): boolean {
  return format !== "cdx" && format !== "warc" && format !== "w3c";
}

/** The names of columns without a header, of which only the identifier's is known. */
function unnamed(count: number, column: number): string[] {
  return Array.from({ length: count }, (_, index) => (index === column ? "url" : `column${index + 1}`));
}

/**
 * A row's cells, with the identifier replaced by `url` if that is given. The cells start with the columns of `namesOf`,
 * and a row that is too wide has more. A record that cannot be split has its whole text in the identifier's column.
 * Undefined for a comment, and for a total, which a later sum would count twice. Bytes that are not UTF-8 become
 * U+FFFD, so check `row.isUtf8` first.
 */
export function cellsOf(row: Row, url?: string): Cells | undefined {
  const { layout } = row.origin;
  switch (layout.kind) {
    case "lines":
      return { names: namesOf(layout) as string[], values: [url ?? row.text] };
    case "table":
      return tableCells(row, layout, url);
    case "json":
      return layout.request ? requestCells(row, layout, url) : jsonCells(row, layout, url);
    case "fields":
      return fieldCells(row, layout, url);
    case "packed":
      throw new TypeError("rows are packed only to be copied into Parquet");
  }
}

/** Pairs values with names by position. Missing values are null, and extra values get names such as "column7". */
function byPlace(names: readonly string[], values: Value[]): Cells {
  while (values.length < names.length) values.push(null);
  if (values.length === names.length) return { names, values };
  return { names: distinctNames(values.map((_, index) => names[index] ?? "")), values };
}

function tableCells(row: Row, layout: TableLayout, url: string | undefined): Cells | undefined {
  if (layout.isLaterTable && row.problem !== undefined) return wholeRecord(row, layout.column, namesOf(layout));
  const scanner = new TableScanner(row.bytes, layout.delimiter?.charCodeAt(0) ?? NO_DELIMITER, true, row.text);
  const values: Value[] = [];
  for (let ending = "delimiter"; ending === "delimiter"; ) {
    ending = scanner.next();
    if (ending === "short" || scanner.isStray) return wholeRecord(row, layout.column, namesOf(layout));
    values.push(layout.countsRecords ? sheetValue(scanner) : scanner.text);
  }
  const isSummary = row.url === "" && row.problem === undefined;
  const texts = isSummary ? values.map((value) => textIn(value).trim()) : undefined;
  if (texts && isRemark(texts, layout)) return undefined;
  if (url !== undefined) values[layout.column] = url;
  const names = namesOf(layout) ?? unnamed(values.length, layout.column);
  while (values.length > names.length && textIn(values.at(-1) ?? null) === "") values.pop();
  return byPlace(names, values);
}

/** The reader of workbooks puts quotes around text that could pass for another type (src/node/xlsx/open.ts). */
function sheetValue({ text, isQuoted }: TableScanner): Value {
  if (text === "") return null;
  if (!isQuoted && (text === "TRUE" || text === "FALSE")) return { type: "boolean", text };
  return { type: !isQuoted && /^[-\d]/.test(text) && STRICT.literal.test(text) ? "number" : "string", text };
}

function wholeRecord({ text }: Row, column: number, names: readonly string[] = unnamed(column + 1, column)): Cells {
  return { names, values: names.map((_, index) => (index === column ? text : null)) };
}

function fieldCells(row: Row, layout: FieldsLayout, url: string | undefined): Cells | undefined {
  const names = namesOf(layout) ?? distinctNames(layout.names);
  // Where the URL is built from several fields, it has a column of its own after them.
  const built = layout.names.at(-1) === "url" ? layout.names.length - 1 : undefined;
  if (row.problem !== undefined) return wholeRecord(row, built ?? layout.column, names);
  const fields = (row.origin.syntax as Required<Syntax>).fields(row);
  if (fields === undefined) return undefined;
  // Logs and CDX write a hyphen for a field that has no value.
  const values = fields.values.map((field): Value => (field === "-" || field === "" ? null : field));
  const column = built !== undefined && fields.values[built] === row.url ? built : layout.column;
  if (row.url !== "") values[column] = url ?? row.url;
  while (values.length < layout.names.length) values.push(null);
  if (hasExtra(layout)) values.push(fields.extra || null);
  return byPlace(names, values);
}

function jsonCells(row: Row, layout: JsonLayout, url: string | undefined): Cells | undefined {
  if (row.url === "" && row.problem === undefined) return undefined;
  const text = url === undefined ? row.text : row.textWith(url);
  const root = jsonStart(text, layout.format);
  const children = "{[".includes(text.charAt(root)) ? childrenIn(text.slice(root)) : undefined;
  if (children !== undefined && text[root] === "[") {
    const values = [...children.values()];
    return byPlace(distinctNames(layout.names ?? unnamed(values.length, Number(layout.path[0]))), values);
  }
  if (children === undefined) {
    const step = layout.path.join(".");
    const name = layout.names?.[Number(step)] ?? (/^\d*$/.test(step) ? "url" : step);
    return { names: [name], values: [{ type: "string", text: wellFormed(url ?? (row.url || text)) }] };
  }
  // As in a table, a result takes the place of the white space around the identifier too.
  const [member = ""] = layout.path;
  if (url && textIn(children.get(member) ?? null).trim() === url) children.set(member, { type: "string", text: url });
  // In CDXJ a key and a timestamp stand before the object, and in OpenWayback's kind the type of the record too.
  const before = root === 0 ? [] : text.slice(0, root - 1).split(" ");
  const names = [...before.map((_, index) => ["urlkey", "timestamp"][index] ?? ""), ...children.keys()];
  const values = [...before.map((field): Value => ({ type: "string", text: field })), ...children.values()];
  if (layout.members?.length === values.length) return { names: namesOf(layout) as string[], values };
  return { names: root === 0 && !children.has("") ? names : distinctNames(names), values };
}

/** The entry of a JSON log, with the URL that is built from its members, and any prefix as `extra`. */
function requestCells(row: Row, layout: JsonLayout, url: string | undefined): Cells {
  const { text } = row;
  const root = jsonStart(text, layout.format);
  const members = text[root] === "{" ? childrenIn(text.slice(root)) : undefined;
  if (members === undefined) return { names: ["url"], values: [{ type: "string", text }] };
  const added: [string, Value][] = root === 0 ? [] : [["extra", { type: "string", text: text.slice(0, root).trim() }]];
  // The log's own member "url" is replaced if the built URL loses nothing of it: it is the target, or an earlier
  // conversion wrote it.
  const isReplaced = layout.request?.parts.target?.join() === "url" || textIn(members.get("url") ?? null) === row.url;
  if (row.url !== "") {
    const whole: Value = { type: "string", text: wellFormed(url ?? row.url) };
    if (isReplaced) members.set("url", whole);
    else added.unshift(["url", whole]);
  }
  const all = [...members, ...added];
  // Otherwise the built URL takes the name "url", which readers look for, and the log's own member becomes "url_2".
  const names = all.map(([name], index) => (!isReplaced && index < members.size && name === "url" ? "url_2" : name));
  return { names: distinctNames(names), values: all.map(([, value]) => value) };
}

/** The members of an object, or the items of an array. Undefined if the text is not JSON. */
function childrenIn(text: string): Map<string, Value> | undefined {
  const spans = childrenOf(text, [0, text.length]);
  if (spans === undefined) return undefined;
  const children = new Map<string, Value>();
  for (const [name, [start, end]] of spans) children.set(wellFormed(name), jsonValue(text, start, end));
  return children;
}

const TYPES: Readonly<Record<string, Typed["type"]>> = { "{": "nested", "[": "nested", t: "boolean", f: "boolean" };

function jsonValue(text: string, start: number, end: number): Value {
  const first = text.charAt(start);
  if (first === '"') return { type: "string", text: wellFormed(stringAt(text, start, end)) };
  return first === "n" ? null : { type: TYPES[first] ?? "number", text: text.slice(start, end) };
}

/** UTF-8 cannot hold a lone surrogate, so each is replaced by its JSON escape. */
function wellFormed(text: string): string {
  return text.isWellFormed() ? text : text.replace(/\p{Cs}/gu, (half) => JSON.stringify(half).slice(1, -1));
}
