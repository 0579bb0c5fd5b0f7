// Apache's %h %l %u %t "%r" %>s %b, perhaps after a virtual host, and for Combined "%{Referer}i" "%{User-agent}i".
import { decode } from "../bytes.js";
import type { Input } from "../input/input.js";
import type { List, OpenOptions } from "../list.js";
import { type Cell, faulty, type Syntax, withoutUrl } from "../row.js";
import { columnFinder } from "./columns.js";
import { columnIn, fieldsAt, listOfFields } from "./fields.js";
import type { FieldsLayout } from "./layout.js";
import { cutLine } from "./lines.js";
import { entryStart, escapeLogged, unescapeLogged } from "./log-line.js";
import { type Request, requestCell, type Span, siteOf, splitRequestLine, targetFor } from "./request.js";

const QUOTED = String.raw`"([^"\\]*(?:\\.[^"\\]*){0,9999})"`;
// A user's name may hold spaces. The identity before it is nearly always "-", which then shows where the name starts.
const IDENTITY_AND_USER = String.raw`(?:- (?=[^-])([^"]{1,256}?)|(\S+) (\S+))`;
const ACCESS = new RegExp(
  String.raw`^((?:\S+ ){0,3}?)(\S+) ${IDENTITY_AND_USER} \[([^\]]{20,26})\] ${QUOTED} (\S+) (\S+)(?: ${QUOTED} ${QUOTED})?`,
);
const NAMES = ["client", "user", "time", "method", "url", "status", "bytes", "referer", "user-agent"];
const METHOD = NAMES.indexOf("method");

/** Computes the fields' spans from the groups' lengths, since a regex that reports indices takes four times as long. */
function spansIn(entry: string): Span[] {
  const match = ACCESS.exec(entry);
  if (match === null) return [];
  const [, before = "", client, spacedUser, identity = "-", plainUser, time, request, status, bytes, referer, agent] =
    match;
  let end = 0;
  const after = (gap: string, field = ""): Span => {
    end += gap.length + field.length;
    return [end - field.length, end];
  };
  const spans = [after(before, client), after(` ${identity} `, spacedUser ?? plainUser), after(" [", time)];
  spans.push(...splitRequestLine(entry, after('] "', request)), after('" ', status), after(" ", bytes));
  if (referer !== undefined) spans.push(after(' "', referer), after('" "', agent));
  return spans;
}

/** The fields of the last entry are cached, since a row is often asked for its fields right after it is read. */
let last: { entry: string; fields: readonly Span[] } | undefined;

function fieldsOf(entry: string): readonly Span[] {
  if (last?.entry !== entry) last = { entry, fields: spansIn(entry) };
  return last.fields;
}

/** A log of several sites starts each line with its virtual host (%v or %v:%p), before the client. */
function virtualHost(entry: string, [client]: readonly Span[]): string | undefined {
  const before = entry.slice(0, client?.[0]);
  return /^[\w.-]{1,253}(?::\d{1,5})? $/.test(before) && /:|\.[a-z]/i.test(before) ? before.trimEnd() : undefined;
}

export function combinedSyntax({ column, site, hasPrefix }: FieldsLayout): Syntax {
  const indexOf = columnFinder(NAMES);

  function requestIn(entry: string, fields: readonly Span[]): Request {
    const method = NAMES[column] === "url" ? entry.slice(...(fields[METHOD] as Span)) : undefined;
    const target = unescapeLogged(entry.slice(...(fields[column] ?? [0, 0])));
    return { method, host: virtualHost(entry, fields), target };
  }

  function read(text: string): Cell | null {
    const from = entryStart(text, hasPrefix);
    const entry = text.slice(from);
    if (text.slice(entryStart(text)).trim() === "") return null;
    if (entry.startsWith("#")) return withoutUrl(text);
    const fields = fieldsOf(entry);
    if (fields.length === 0) return faulty(text, "row-malformed", "the line lacks fields of the access log format");
    const [start, end] = fields[column] ?? [0, 0];
    return requestCell(text, requestIn(entry, fields), site, [from + start, from + end]);
  }

  return {
    cut: cutLine,
    read,
    spell(url, _, text = "") {
      const entry = text.slice(entryStart(text, hasPrefix));
      return escapeLogged(targetFor(url, requestIn(entry, fieldsOf(entry)), site).target);
    },
    fields({ bytes }) {
      const text = decode(bytes);
      const from = entryStart(text, hasPrefix);
      if (text[from] === "#") return undefined;
      return fieldsAt(
        text,
        fieldsOf(text.slice(from)).map(([start, end]) => [from + start, from + end]),
      );
    },
    cell(name, { bytes }) {
      const text = decode(bytes);
      const entry = text.slice(entryStart(text, hasPrefix));
      const span = fieldsOf(entry)[indexOf(name) ?? -1];
      return span && entry.slice(...span);
    },
  };
}

export function openCombinedLog(input: Input, options: OpenOptions, hasPrefix: boolean): List {
  const column = columnIn(input, NAMES, options);
  const site = siteOf(options);
  const layout: FieldsLayout = { kind: "fields", format: "access log", names: NAMES, column, site, hasPrefix };
  return listOfFields(input, layout, combinedSyntax(layout));
}
