import { JsonScanner, STRICT, stringAt } from "../../find/json/scanner.js";
import { type Cell, faulty, type Syntax, withoutUrl } from "../row.js";
import { columnFinder, isSameName } from "./columns.js";
import type { JsonLayout } from "./layout.js";
import { cutLine } from "./lines.js";

type Span = readonly [start: number, end: number];

/** The members of the object in a span, or the items of the array under their indices. Undefined if it is not JSON. */
export function childrenOf(text: string, [from, to]: Span): Map<string, Span> | undefined {
  const children = new Map<string, Span>();
  let opened = 0;
  const scanner = new JsonScanner(STRICT, (kind, start, end, path) => {
    if (path.length !== 1 || kind === "name") return;
    if (kind === "open") opened = start;
    else children.set(String(path[0]), [from + (kind === "close" ? opened : start), from + end]);
  });
  scanner.scan(text.slice(from, to), true);
  return scanner.fault === undefined ? children : undefined;
}

/**
 * The span of the value at a path. Undefined if there is no such value, and null if the text from `root` on is not
 * JSON. If a name is repeated, the last member counts. If no name matches exactly, letter case is ignored.
 */
function spanOf(text: string, root: number, path: readonly string[]): Span | undefined | null {
  let span: Span | undefined = [root, text.length];
  if (path.length === 0) return childrenOf(text, span) ? span : null;
  for (const name of path) {
    const children = childrenOf(text, span);
    if (children === undefined) return null;
    span = children.get(name) ?? children.get([...children.keys()].find((other) => isSameName(other, name)) ?? name);
    if (span === undefined) break;
  }
  return span;
}

export function isJson(text: string): boolean {
  return spanOf(text, 0, []) !== null;
}

/** Where the JSON of a line starts. */
export function jsonStart(text: string, format: JsonLayout["format"]): number {
  if (format === "jsonl" || (format === "json log" && text.startsWith("{"))) return 0;
  // A coloured prefix may end with the escape code that resets the colour, and no space.
  return format === "json log" ? text.search(/(?: |(?<=\[0)m)\{/) + 1 : text.indexOf(" {") + 1;
}

export function jsonSyntax({ format, path, names }: JsonLayout): Syntax {
  const indexOf = columnFinder(names ?? []);
  const label = names?.[Number(path[0])] ?? path.join(".");

  const spanNamed = (text: string, root: number, name: string): ReturnType<typeof spanOf> =>
    spanOf(text, root, [text[root] === "[" ? String(indexOf(name)) : name]) ?? spanOf(text, root, name.split("."));

  function read(written: string): Cell | null {
    const text = written.trim();
    if (text === "") return null;
    if (format === "cdxj" && /^[!@]/.test(text)) return withoutUrl(text);
    const root = jsonStart(text, format);
    const span = spanOf(text, root, text[root] === '"' ? [] : path);
    if (span === null) return faulty(text, "invalid-json", "the line is not JSON");
    const url = span && text[span[0]] === '"' ? stringAt(text, ...span).trim() : "";
    if (span === undefined || url === "")
      return faulty(text, "identifier-missing", `the line has no string called "${label}"`);
    return { text, url, start: span[0], end: span[1], offset: span[0] + 1 };
  }

  return {
    cut: cutLine,
    read,
    spell: (url) => JSON.stringify(url),
    cell(name, { text, problem }) {
      const root = jsonStart(text, format);
      if (problem !== undefined && !isJson(text.slice(root))) return undefined;
      if (format === "cdxj" && (root === 0 || name === "timestamp")) return text.split(" ", 2)[1];
      const span = spanNamed(text, root, name);
      if (!span) return undefined;
      if (text.startsWith("null", span[0])) return "";
      return text[span[0]] === '"' ? stringAt(text, ...span) : text.slice(...span);
    },
    isQuoted: (name, { text }) => text[spanNamed(text, jsonStart(text, format), name)?.[0] ?? -1] === '"',
    append(text, name, value) {
      const root = jsonStart(text, format);
      if (!/[}\]"]$/.test(text) || !isJson(text.slice(root))) return text;
      if (text[root] === '"') return `{"url":${text},${JSON.stringify(name)}:${JSON.stringify(value)}}`;
      const comma = text.slice(root + 1, -1).trim() === "" ? "" : ",";
      const key = text[root] === "{" ? `${JSON.stringify(name)}:` : "";
      return text.slice(0, -1) + comma + key + JSON.stringify(value) + text.slice(-1);
    },
  };
}
