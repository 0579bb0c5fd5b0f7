import { type JsonPath, stringAt, type TokenKind } from "../../find/json/scanner.js";
import { JsonTokens } from "../../find/json/tokens.js";
import { decode } from "../bytes.js";
import { Input } from "../input/input.js";
import { readLinks } from "../input/links.js";
import { firstLineOf, TextReader } from "../input/text.js";
import { MAX_DEPTH, MAX_RECORD_BYTES } from "../limits.js";
import type { Open, OpenOptions } from "../list.js";
import { columnsNamed, KNOWN_NAMES } from "./columns.js";
import { openJsonRecords } from "./json-lines.js";
import { isJson } from "./json-syntax.js";

// HAR 1.2: the requests are log.entries[], and these members of an entry hold its bodies.
const isHarEntries = (path: JsonPath): boolean => path.length === 2 && path[0] === "log" && path[1] === "entries";
const isHarBody = ([, , , member, inner]: JsonPath): boolean =>
  member === "_webSocketMessages" ||
  (member === "response" && inner === "content") ||
  (member === "request" && inner === "postData");

/** Gives each item of an array, or each entry of a HAR file, as one line of JSON. Numbers keep their digits. */
class JsonItems extends JsonTokens<string> {
  isHar = false;
  readonly #dropsBodies: boolean;
  #hasList = false;
  /** The length of an item's path, while the list is open. */
  #itemDepth = Number.POSITIVE_INFINITY;
  #line = "";
  #needsComma = false;

  constructor(dropsBodies: boolean) {
    super(MAX_DEPTH);
    this.#dropsBodies = dropsBodies;
  }

  protected onToken(kind: TokenKind, written: string, _offset: number, path: JsonPath): void {
    if (kind === "comment") return;
    if (path.length >= this.#itemDepth) {
      const isDropped = this.isHar && this.#dropsBodies && isHarBody(path);
      this.skipsString = isDropped && kind === "name";
      if (!isDropped) this.#write(kind, written, path.length === this.#itemDepth);
    } else if (written === "[" && (path.length === 0 || isHarEntries(path))) {
      this.#hasList = true;
      this.isHar = path.length > 0;
      this.#itemDepth = path.length + 1;
    } else {
      this.#itemDepth = Number.POSITIVE_INFINITY;
      if (path.length === 0 && kind !== "open") this.#endText();
    }
  }

  #write(kind: TokenKind, written: string, isOutermost: boolean): void {
    const isRespelled = (kind === "string" || kind === "name") && /[\\\0-\x1F]/.test(written);
    if (this.#needsComma && kind !== "close") this.#line += ",";
    this.#line += isRespelled ? JSON.stringify(stringAt(written, 0, written.length)) : written;
    if (kind === "name") this.#line += ":";
    this.#needsComma = kind !== "name" && kind !== "open" && !isOutermost;
    if (this.#line.length > MAX_RECORD_BYTES)
      this.fail("too-large", `too-long: a record has over ${MAX_RECORD_BYTES} bytes`);
    else if (isOutermost && kind !== "open") {
      this.found.push(`${this.#line}\n`);
      this.#line = "";
    }
  }

  #endText(): void {
    const advice = "pick out its array first, as with jq";
    if (!this.#hasList) this.fail("unreadable", `this JSON is neither an array nor a HAR file; ${advice}`);
    this.#hasList = false;
  }
}

async function* asJsonLines(input: Input, items: JsonItems): AsyncGenerator<Uint8Array> {
  const reader = new TextReader();
  for await (const lines of readLinks(input.name, reader.read(input), items)) yield reader.encode(lines.join(""));
}

/** Whether an object only wraps a list, as an API's response does: it has no URL itself, but has an array with URLs. */
function isWrapper(json: string): boolean {
  const value: object = JSON.parse(json);
  const hasUrls = (member: unknown): boolean => {
    const text = JSON.stringify(member);
    return text.includes("[") && text.includes("://", text.indexOf("["));
  };
  return columnsNamed(Object.keys(value), KNOWN_NAMES).length === 0 && Object.values(value).some(hasUrls);
}

/** Whether the file has one value on each line, as many files that are named .json do. */
async function isJsonLines(input: Input, { column }: OpenOptions): Promise<boolean> {
  const start = await firstLineOf(input);
  if (/^\{\s*"log"\s*:\s*\{/.test(start) || !/^[{["]/.test(start)) return false;
  const isObject = start.startsWith("{") && !start.includes('"log"') && isJson(start);
  if (isObject && (column !== undefined || !isWrapper(start))) return true;
  const lines = decode((await input.sample(2)).bytes)
    .trim()
    .split(/[\r\n]+/);
  return lines.length > 1 && isJson(start);
}

/** Opens JSON Lines, or a single JSON array, which is sometimes named .jsonl too. */
export const openJsonLines: Open = async (input, options) => {
  const first = await firstLineOf(input);
  const isArray = first.startsWith("[") && (/^\[\s*(?:\{|$)/.test(first) || first.endsWith(","));
  return isArray ? openJson(input, options) : openJsonRecords(input, options);
};

/** An array of strings, of objects or of arrays; or a HAR file. Each item becomes a line of JSON Lines. */
export const openJson: Open = async (input, options) => {
  if (await isJsonLines(input, options)) return openJsonRecords(input, options);
  const items = new JsonItems(Boolean(options.isBrief) && options.column === undefined);
  const lines = new Input(input.name, asJsonLines(input, items));
  // Whether this is a HAR file is known by its first item.
  await lines.peek(({ length }) => length > 0);
  const column = options.column ?? (items.isHar ? "request.url" : undefined);
  return openJsonRecords(lines, { ...options, column }, "jsonl", true);
};
