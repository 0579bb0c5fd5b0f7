// Records of plain fields: CDX, crawl.log, and the lines that are made from WARC.
import { decode } from "../bytes.js";
import type { Input } from "../input/input.js";
import { cutOffBy, type List, type OpenOptions } from "../list.js";
import { type Cell, type Fields, faulty, type Origin, type Syntax, withoutUrl } from "../row.js";
import { chooseColumn, columnFinder } from "./columns.js";
import { type FieldsLayout, leastFields, NO_SITE } from "./layout.js";
import { cutLine } from "./lines.js";
import { entryStart } from "./log-line.js";

type Span = readonly [start: number, end: number];

function spacedFields(text: string): Span[] {
  return Array.from(text.matchAll(/[^ \t]+/g), ({ 0: field, index }) => [index, index + field.length]);
}

/** warc.ts turns each record of a WARC file into a line with tabs between its fields, and the target last. */
function tabbedFields(text: string, count: number): Span[] {
  let start = 0;
  return Array.from({ length: count }, (_, index) => {
    const span: Span = [start, index === count - 1 ? text.length : text.indexOf("\t", start)];
    start = span[1] + 1;
    return span;
  });
}

// In CDX, a media type follows the URL. Any other text there means that a space has split the URL.
const MEDIA_TYPE = /^(?:-$|unk|no-type|(?:text|image|application|audio|video|font|warc|multipart)\/)/i;

const COMMENT = /^(?:#| ?CDX[ \t])/;

/** The fields at these spans, and the text that lies before the first and after the last. */
export function fieldsAt(text: string, spans: readonly Span[]): Fields {
  const before = text.slice(entryStart(text), spans[0]?.[0]);
  // A last field's span stops before its closing quote.
  const after = text.slice(spans.at(-1)?.[1]).replace(/^"/, "");
  return {
    values: spans.map((span) => text.slice(span[0], span[1])),
    extra: `${before.trim()} ${after.trim()}`.trim(),
  };
}

export function fieldsSyntax(layout: FieldsLayout): Syntax {
  const { format, names, column, copy } = layout;
  const fieldsOf = (text: string): Span[] =>
    format === "warc" ? tabbedFields(text, names.length) : spacedFields(text);
  const indexOf = columnFinder(names);
  const least = leastFields(layout);

  function read(text: string): Cell | null {
    if (text.trim() === "") return null;
    if (COMMENT.test(text)) return withoutUrl(text);
    const fields = fieldsOf(text);
    if (fields.length < least) return faulty(text, "row-malformed", `the line lacks fields of the ${format} format`);
    const hasExtraFields = format === "cdx" && fields.length > names.length;
    if (hasExtraFields && !MEDIA_TYPE.test(text.slice(...(fields[column + 1] as Span))))
      return faulty(text, "row-too-wide", "the row has more fields than the legend; its URL may hold a space");
    const [start, end] = fields[column] ?? [0, 0];
    const url = text.slice(start, end);
    // A crawler's own records have no URL.
    if (["", "-", "null", "*"].includes(url)) return format === "warc" ? null : withoutUrl(text);
    if (format === "warc") return { text: url, url, start: 0, end: url.length, offset: 0 };
    const other = fields[copy ?? -1];
    return { text, url, start: other && text.slice(...other) === url ? other[0] : start, end, offset: start };
  }

  return {
    cut: cutLine,
    read,
    spell(url, old) {
      if (format === "warc") return url;
      // If the URL is repeated, as wget does, `old` runs from the copy to the URL itself, and both are replaced.
      const fields = spacedFields(old);
      const between = fields.length > 1 ? [old.slice(fields[0]?.[1], fields.at(-1)?.[0])] : [];
      const escaped = url.replace(/[\0- ]/g, encodeURIComponent);
      return ["", ...between].map((before) => before + escaped).join("");
    },
    fields({ bytes }) {
      const text = decode(bytes);
      if (COMMENT.test(text)) return undefined;
      const spans = fieldsOf(text);
      return fieldsAt(text, format === "cdx" ? spans : spans.slice(0, names.length));
    },
    cell(name, { bytes }) {
      const text = decode(bytes);
      const span = fieldsOf(text)[indexOf(name) ?? -1];
      return span && text.slice(...span);
    },
  };
}

/** The index of the field that is asked for, or else of the one called "url". */
export function columnIn(input: Input, names: readonly string[], options: OpenOptions): number {
  if (options.column === undefined) return names.indexOf("url");
  return chooseColumn(input, { names, hasHeader: true, records: [], line: 1 }, options);
}

export function listOfFields(
  input: Input,
  layout: FieldsLayout,
  syntax: Syntax,
  firstLine = 1,
  header?: Origin["header"],
): List {
  const origin = { file: input.name, layout, syntax, header };
  return { origin, names: layout.names, text: { input, firstLine, onLastRow: cutOffBy("row-malformed") } };
}

/** Opens a list of plain fields, starting at the input's next line. */
export function openFields(
  input: Input,
  options: OpenOptions,
  { copy, ...shape }: Pick<FieldsLayout, "format" | "names" | "copy">,
  firstLine = 1,
  header?: Origin["header"],
): List {
  const column = columnIn(input, shape.names, options);
  const isUrl = shape.names[column] === "url";
  const layout: FieldsLayout = { kind: "fields", ...shape, column, copy: isUrl ? copy : undefined, site: NO_SITE };
  return listOfFields(input, layout, fieldsSyntax(layout), firstLine, header);
}
