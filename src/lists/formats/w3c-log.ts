// The Extended Log File Format (W3C WD-logfile-960323), as IIS, CloudFront and many proxies write it.

import { startsWithHost } from "../../syntax/uri/default-scheme.js";
import { decode } from "../bytes.js";
import { ListError } from "../error.js";
import { Input } from "../input/input.js";
import { cutOffBy, type List, type OpenOptions } from "../list.js";
import { type Cell, type Fault, faulty, type Syntax, withoutUrl } from "../row.js";
import { columnFinder, columnsNamed } from "./columns.js";
import { columnIn } from "./fields.js";
import type { FieldsLayout, RequestPart } from "./layout.js";
import { cutLine } from "./lines.js";
import { entryStart } from "./log-line.js";
import { holdsPathAlone, type Request, requestCell, respelled, type Span, siteOf, targetFor } from "./request.js";
import { namesOfDirective, Sections } from "./w3c-sections.js";

/** The fields that may hold each part, the best first. In CloudFront, cs(Host) names the distribution and not the site. */
const FIELDS = {
  method: ["cs-method"],
  scheme: ["cs-uri-scheme", "cs-protocol"],
  host: ["x-host-header"],
  otherHost: ["cs-host", "cs(Host)"],
  port: ["cs-uri-port", "s-port"],
  target: ["cs-uri-stem", "cs-uri-path", "cs-uri", "cs-url", "c-uri"],
  query: ["cs-uri-query"],
};

/** The index of the quote that ends a string, in which quotes are doubled. -1 if the field is not really a string. */
function closingQuote(text: string, opening: number): number {
  let index = text.indexOf('"', opening + 1);
  while (index >= 0 && text[index + 1] === '"') index = text.indexOf('"', index + 2);
  return index >= 0 && /^[ \t]?$/.test(text.charAt(index + 1)) ? index : -1;
}

function spacedFields(text: string, from: number): Span[] {
  const fields: Span[] = [];
  const word = /[^ \t]+/g;
  word.lastIndex = from;
  for (let match = word.exec(text); match !== null; match = word.exec(text)) {
    const closing = text[match.index] === '"' ? closingQuote(text, match.index) : -1;
    if (closing >= 0) word.lastIndex = closing + 1;
    fields.push([match.index, word.lastIndex]);
  }
  return fields;
}

/**
 * The fields' spans, with their quotes. Tabs are tried first, since a log with tabs may have spaces in a field, or
 * empty fields.
 */
function fieldsOf(text: string, count: number): Span[] {
  let start = entryStart(text);
  const cells = text.includes("\t") ? text.slice(start).split("\t", count + 1) : [];
  if (cells.length !== count) return spacedFields(text, start);
  return cells.map(({ length }) => {
    start += length + 1;
    return [start - length - 1, start - 1];
  });
}

function valueAt(text: string, span: Span): string {
  const field = text.slice(...span).replace(/^ /, "");
  const isString = field.startsWith('"') && closingQuote(field, 0) === field.length - 1;
  return isString ? field.slice(1, -1).replaceAll('""', '"') : field;
}

function faultOf({ length }: readonly Span[], count: number): Fault | undefined {
  if (length < count) return { code: "row-malformed", message: "the line lacks fields that #Fields names" };
  const message = "the line has more fields than #Fields names; a field may hold a space";
  return length > count ? { code: "row-too-wide", message } : undefined;
}

export function w3cSyntax({ names, column, parts = {}, site, escapesPercent }: FieldsLayout): Syntax {
  const indexOf = columnFinder(names);
  const logged = loggedNames(names);
  const places = Object.entries(parts) as [RequestPart, number][];
  const isPathAlone = holdsPathAlone(names[column]);

  function requestIn(text: string, fields: readonly Span[]): Request {
    const request: { [Part in RequestPart]?: string } & { isPathAlone: boolean } = { isPathAlone };
    for (const [part, index] of places) {
      const value = valueAt(text, fields[index] as Span);
      request[part] = escapesPercent ? value.replace(/%25(?=[\da-f]{2})/gi, "%") : value;
    }
    // Some proxies log a URL without its scheme.
    const { target = "" } = request;
    const slash = target.indexOf("/");
    if (slash <= 0 || !startsWithHost(target)) return request;
    return { ...request, host: target.slice(0, slash), target: target.slice(slash) };
  }

  function read(text: string): Cell | null {
    const entry = text.slice(entryStart(text));
    if (entry.trim() === "") return null;
    if (entry.startsWith("#")) {
      const isFollowed = (namesOfDirective(entry) ?? logged).join(" ") === logged.join(" ");
      if (isFollowed) return { ...withoutUrl(text), isDirective: true };
      return faulty(text, "row-malformed", "this #Fields is cut off or follows other bytes, and is not applied");
    }
    const fields = fieldsOf(text, logged.length);
    const fault = faultOf(fields, logged.length);
    if (fault !== undefined) return faulty(text, fault.code, fault.message);
    const [offset] = fields[column] as Span;
    const start = Math.min(offset, fields[parts.query ?? column]?.[0] as number);
    return requestCell(text, requestIn(text, fields), site, [start, text.length], offset);
  }

  function spell(url: string, old: string, text = ""): string {
    const fields = fieldsOf(text, logged.length);
    const request = requestIn(text, fields);
    const edit = (span: Span, value: string): [Span, string] => {
      const escaped = (escapesPercent ? value.replace(/%(?=[\da-f]{2})/gi, "%25") : value).replace(
        /[\0- "]/g,
        encodeURIComponent,
      );
      return [span, text[span[0]] === '"' ? `"${escaped}"` : escaped || "-"];
    };
    const written = valueAt(text, fields[column] as Span);
    const { target, query } = targetFor(url, { ...request, target: written }, site);
    const edits = [edit(fields[column] as Span, target)];
    if (parts.query !== undefined) edits.push(edit(fields[parts.query] as Span, query));
    return respelled(text, old, edits);
  }

  return {
    cut: cutLine,
    read,
    spell,
    fields({ bytes, url }) {
      const text = decode(bytes);
      if (text[entryStart(text)] === "#") return undefined;
      return { values: [...fieldsOf(text, logged.length).map((span) => valueAt(text, span)), url] };
    },
    cell(name, { bytes, url }) {
      const index = indexOf(name) ?? -1;
      const text = decode(bytes);
      if (index === logged.length) return url;
      const span = text[entryStart(text)] === "#" ? undefined : fieldsOf(text, logged.length)[index];
      return span && valueAt(text, span);
    },
  };
}

/** The last of a layout's names is "url", which is built from other fields and is not in the log. */
const loggedNames = (names: readonly string[]): readonly string[] => names.slice(0, -1);

function layoutOf(input: Input, logged: readonly string[], options: OpenOptions): FieldsLayout {
  const names = [...logged, "url"];
  const parts: { [Part in RequestPart]?: number } = {};
  for (const [part, wanted] of Object.entries(FIELDS) as [RequestPart, string[]][]) {
    const [index] = wanted.flatMap((name) => columnsNamed(logged, [name]));
    if (index !== undefined) parts[part] = index;
  }
  const chosen = options.column === undefined ? logged.length : columnIn(input, names, options);
  const column = chosen === logged.length ? parts.target : chosen;
  if (column === undefined) {
    const advice = "name the field that holds the URL with `column`";
    throw new ListError("unreadable", `${input.name}: its #Fields has no cs-uri-stem or cs-uri; ${advice}`);
  }
  // A field that `column` names is read without the query. A path in the target's field still gets the request's host.
  if (chosen === column) delete parts.query;
  return {
    kind: "fields",
    format: "w3c",
    names,
    column,
    parts: column === parts.target ? parts : { target: column },
    site: siteOf(options),
    escapesPercent: logged.includes("x-edge-location") || logged.includes("x-host-header"),
  };
}

/** `lines` are the file's first lines, and must include a `#Fields` directive. */
export function openW3cLog(source: Input, options: OpenOptions, lines: readonly string[]): List {
  const directive = lines.findIndex(namesOfDirective);
  const sections = new Sections(source, namesOfDirective(lines[directive] as string) as string[]);
  const hasEarlierEntries = lines.slice(0, directive).some((line) => /^\s*[^\s#]/.test(line.slice(0, 256)));

  function section(firstLine: number, headerLine?: number): List {
    const layout = { ...layoutOf(source, sections.names as string[], options), headerLine };
    let nextLine = firstLine;
    const onEnd = (line: number): void => {
      nextLine = line;
    };
    return {
      origin: { file: source.name, layout, syntax: w3cSyntax(layout) },
      names: layout.names,
      text: { input: new Input(source.name, sections.read()), firstLine, onLastRow: cutOffBy("row-malformed"), onEnd },
      next: () => sections.names && section(nextLine),
    };
  }
  return section(1, hasEarlierEntries ? directive + 1 : undefined);
}
