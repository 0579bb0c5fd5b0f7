// Describes the lines of a list to the kernel, so that it finds their identifiers without a `Row` (src/kernel/locate.ts).
import * as At from "../kernel/addresses.js";
import { encode, viewOf } from "../lists/bytes.js";
import {
  type FieldsLayout,
  type JsonLayout,
  type Layout,
  leastFields,
  NO_SITE,
  type RequestPart,
  type Site,
} from "../lists/formats/layout.js";

// biome-ignore format: a table
const PARTS: Record<RequestPart, number> = {
  target: At.TARGET_PART, query: At.QUERY_PART, method: At.METHOD_PART, scheme: At.SCHEME_PART, secure: At.SECURE_PART,
  host: At.HOST_PART, otherHost: At.OTHER_HOST_PART, port: At.PORT_PART,
};

interface Description {
  readonly kind: number;
  readonly options: number;
  readonly site: Site;
  readonly least?: number;
  readonly fields?: FieldsLayout["parts"];
  readonly paths?: { readonly [Part in RequestPart]?: readonly string[] };
}

function describeFields(layout: FieldsLayout): Description | undefined {
  const { format, names, column, site, parts, hasPrefix, escapesPercent } = layout;
  const plain = { kind: At.FIELDS, site, fields: { target: column } };
  switch (format) {
    case "cdx":
    case "crawl.log":
      return { ...plain, least: leastFields(layout), options: format === "cdx" ? 0 : At.MAY_HAVE_MORE };
    case "access log": {
      const options = At.BUILDS_URL | At.REQUEST_LINE | (hasPrefix ? At.HAS_PREFIX : 0);
      return names[column] === "url" ? { kind: At.COMBINED, site, options } : undefined;
    }
    case "alb":
    case "elb": {
      const options = At.BUILDS_URL | At.REQUEST_LINE | At.WHOLE_URL | At.STRING_TARGET | At.MAY_HAVE_MORE;
      return names[column] === "request" ? { ...plain, least: column + 1, options } : undefined;
    }
    case "w3c":
      return {
        ...plain,
        fields: parts,
        least: names.length - 1,
        options: At.HAS_STRINGS | built(parts, escapesPercent),
      };
    default:
      return undefined;
  }
}

function built(parts: { query?: unknown } | undefined, escapesPercent: boolean | undefined): number {
  return At.BUILDS_URL | (parts?.query === undefined ? 0 : At.HAS_QUERY) | (escapesPercent ? At.ESCAPES_PERCENT : 0);
}

function describeJson({ format, path, request }: JsonLayout): Description {
  const prefix = format === "jsonl" ? 0 : At.HAS_PREFIX;
  if (request === undefined) return { kind: At.JSON_OBJECT, site: NO_SITE, paths: { target: path }, options: prefix };
  const { parts, site, isLine, escapesPercent } = request;
  const options = prefix | built(parts, escapesPercent) | (isLine ? At.REQUEST_LINE : 0);
  return { kind: At.JSON_OBJECT, site, paths: parts, options };
}

/** The texts of a description, each with the address in the kernel's tables to which it is written. */
function textsOf({ site: { scheme, host, port }, paths = {} }: Description): [number, readonly string[]][] {
  return [
    [At.SITE_SCHEME, scheme ? [`${scheme}://`] : []],
    [At.SITE_HOST, host ? [host] : []],
    [At.SITE_PORT, port ? [`:${port}`] : []],
    ...Object.entries(paths).map(([part, path]): [number, readonly string[]] => [
      At.JSON_PATHS + At.TEXT_BYTES * PARTS[part as RequestPart],
      path,
    ]),
  ];
}

function fits(description: Description): boolean {
  const { fields = {}, paths = {} } = description;
  const areShort = textsOf(description).every(([, texts]) => encode(texts.join(" ")).length + 2 <= At.TEXT_BYTES);
  const arePaths = Object.values(paths).every((path) => path.length > 0 && !path.includes(""));
  return areShort && arePaths && Object.values(fields).every((index) => index >= 0 && index < At.MAX_FIELDS);
}

/**
 * Writes a layout into the kernel's tables. `RECORD_KIND` stays 0 if the kernel cannot find the layout's identifiers,
 * or finds them already while it splits the records.
 */
export function writeDescription(tables: Uint8Array, layout: Layout): void {
  tables.fill(0, At.RECORD_KIND, At.RECORD_END);
  const isJson = layout.kind === "json";
  const description = isJson ? describeJson(layout) : layout.kind === "fields" ? describeFields(layout) : undefined;
  // A layout with a `headerLine` is left to TypeScript, since rows above that line are invalid whatever they hold.
  if (description === undefined || layout.headerLine !== undefined || !fits(description)) return;
  const { kind, options, least = 0, fields = {}, paths = {} } = description;
  const wanted = Object.keys(paths).reduce((bits, part) => bits | (1 << PARTS[part as RequestPart]), 0);
  const view = viewOf(tables);
  view.setUint32(At.RECORD_KIND, kind, true);
  view.setUint32(At.RECORD_OPTIONS, options, true);
  view.setUint32(At.LEAST_FIELDS, least, true);
  view.setUint32(At.JSON_PARTS, wanted, true);
  for (const [part, index] of Object.entries(fields)) tables[At.PART_OF_FIELD + index] = 1 + PARTS[part as RequestPart];
  for (const [address, texts] of textsOf(description)) tables.set(texts.map(encode).flatMap(withLength), address);
}

const withLength = (bytes: Uint8Array): number[] => [bytes.length, ...bytes];
