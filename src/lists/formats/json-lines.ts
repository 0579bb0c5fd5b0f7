import { decode, encode } from "../bytes.js";
import { ListError } from "../error.js";
import type { Input } from "../input/input.js";
import { skipHeader } from "../input/text.js";
import { cutOffBy, type List, type OpenOptions } from "../list.js";
import { chooseColumn, columnsNamed, hasAbsoluteUrl, isNumber, KNOWN_NAMES, looksLikeUrl } from "./columns.js";
import { isJson, jsonStart, jsonSyntax } from "./json-syntax.js";
import type { JsonLayout, JsonRequest } from "./layout.js";

/** How many levels of nested objects are searched for the identifier when no column is named. */
const MAX_SEARCH_DEPTH = 4;

const stringOrEmpty = (value: unknown): string => (typeof value === "string" ? value : "");

/** Yields each member's path, as JSON, and its text. The members of nested objects come after the object's own. */
function* leavesOf(value: object, path: readonly string[] = []): Generator<[path: string, text: string]> {
  const members = Object.entries(value);
  for (const [name, member] of members) yield [JSON.stringify([...path, name]), stringOrEmpty(member)];
  for (const [name, member] of members) {
    const isObject = typeof member === "object" && member !== null && !Array.isArray(member);
    if (isObject && path.length + 1 < MAX_SEARCH_DEPTH) yield* leavesOf(member, [...path, name]);
  }
}

/** The objects and arrays among the first lines. */
async function sampleOf(input: Input, format: JsonLayout["format"], count?: number): Promise<[string, object][]> {
  let lines = decode((await input.sample(count)).bytes).split(/[\r\n]/);
  // If the first record is longer than the sample, wait for the rest of it.
  if (lines.length === 1) lines = decode(await input.firstLine()).split(/[\r\n]/);
  return lines.flatMap((line): [string, object][] => {
    const json = line.slice(jsonStart(line, format));
    const value = isJson(json) && !/^[!@]/.test(line) ? JSON.parse(json) : null;
    return typeof value === "object" && value !== null && Object.keys(value).length > 0 ? [[line, value]] : [];
  });
}

export function pathIn(input: Input, values: readonly object[], options: OpenOptions): string[] {
  const { column } = options;
  const records = values.map((value) => new Map(leavesOf(value)));
  const keys = [...new Set(records.flatMap((record) => [...record.keys()]))];
  const paths = keys.map((key): string[] => JSON.parse(key));
  const names = paths.map((path) => path.join("."));
  const isDotted = typeof column === "string" && !isNumber(column) && column.includes(".");
  const hasMember = (name: string): boolean => columnsNamed(names, [name]).length > 0;
  // A path may lead through arrays, or deeper than was searched.
  if (isDotted && !hasMember(column) && hasMember(column.split(".")[0] as string)) return column.split(".");
  const cells = records.map((record) => keys.map((key) => record.get(key) ?? ""));
  return paths[chooseColumn(input, { names, hasHeader: true, records: cells, line: 1 }, options)] as string[];
}

/**
 * Which members hold the parts of a request, if the objects are an access log. Objects with a full `url` are not
 * treated as a log.
 */
async function logOf(
  values: readonly object[],
  format: JsonLayout["format"],
  options: OpenOptions,
): Promise<JsonRequest | undefined> {
  const hasUrl = (value: object): boolean => hasAbsoluteUrl([stringOrEmpty(Object(value).url)]);
  if (format === "cdxj" || values.some(Array.isArray) || values.every(hasUrl)) return undefined;
  if (options.column !== undefined && values.some((value) => "url" in value)) return undefined;
  return (await import("./json-log.js")).requestIn(values, options);
}

/** JSON Lines or CDXJ. With `countsRecords` the lines were made from a JSON array, so a row is known by its number. */
export async function openJsonRecords(
  input: Input,
  options: OpenOptions,
  format: JsonLayout["format"] = "jsonl",
  countsRecords = false,
): Promise<List> {
  let sample = await sampleOf(input, format, 1);
  // If the first object has the wanted member, no more lines are sampled, so that a slow pipe does not delay the rows.
  const wanted = options.column === undefined ? KNOWN_NAMES.slice(0, 1) : [String(options.column)];
  const members = Object.keys(sample[0]?.[1] ?? {});
  if (options.needsColumns || columnsNamed(members, wanted).length === 0) sample = await sampleOf(input, format);
  const values = sample.map(([, value]) => value);
  const [first] = values;
  const log =
    options.column === undefined || options.column === "url" ? await logOf(values, format, options) : undefined;

  let path = log?.parts.target ?? String(options.column ?? "url").split(".");
  let header: List["origin"]["header"];
  let firstLine = 1;
  if (Array.isArray(first)) {
    const records = values.filter(Array.isArray).map((items) => items.map(stringOrEmpty));
    const hasHeader = first.every((item) => typeof item === "string" && !looksLikeUrl(item));
    const names = records[0] as string[];
    if (options.column === undefined && records.some((items) => items.length > 1 && items.every(looksLikeUrl))) {
      const advice = "choose an item with `column`, or put each URL on its own line, as with jq '.[]'";
      throw new ListError("wrong-option", `${input.name}: a record is an array of several URLs; ${advice}`);
    }
    if (hasHeader) records.shift();
    path = [String(chooseColumn(input, { names, hasHeader, records, line: 1 }, options))];
    if (hasHeader) {
      const text = sample[0]?.[0] as string;
      header = { bytes: encode(text.trim()), names };
      firstLine = await skipHeader(input, text);
    }
  } else if (first !== undefined && log === undefined) {
    path = pathIn(input, values, options);
  }
  const layout: JsonLayout = { kind: "json", format, path, names: header?.names ?? null, countsRecords, request: log };
  const syntax = log ? (await import("./json-log.js")).jsonLogSyntax(layout, log) : jsonSyntax(layout);
  const origin = { file: input.name, layout, syntax, header };
  const keys = values.flatMap((value) => (Array.isArray(value) ? [] : Object.keys(value)));
  if (log && keys.includes("url") && path.join() !== "url") keys[keys.indexOf("url")] = "url_2";
  const names = header?.names ?? [
    ...new Set(format === "cdxj" ? ["timestamp", ...keys] : log ? [...keys, "url"] : keys),
  ];
  return { origin, names, text: { input, firstLine, onLastRow: cutOffBy("invalid-json") } };
}
