import { none } from "stream-chain/core";
import { jsonParser, type Token } from "stream-json/core/parser.js";
import { decode } from "../bytes.js";
import { ListError } from "../error.js";
import { Input } from "../input/input.js";
import { TextReader } from "../input/text.js";
import { MAX_DEPTH, MAX_RECORD_BYTES } from "../limits.js";
import type { Open, OpenOptions } from "../list.js";
import { columnsNamed, KNOWN_NAMES } from "./columns.js";
import { openJsonLines, openJsonRecords } from "./json-lines.js";
import { isJson } from "./json-syntax.js";

// HAR 1.2: the requests are log.entries[], and these members hold the bodies of an entry.
const HAR_ENTRIES = "log.entries";
const HAR_BODIES = [
  "log.entries..response.content",
  "log.entries..request.postData",
  "log.entries.._webSocketMessages",
];

const OPENERS: Partial<Record<Token["name"], string>> = { startObject: "{", startArray: "[", startString: '"' };
const CLOSERS: Partial<Record<Token["name"], string>> = { endObject: "}", endArray: "]", endString: '"' };

/** Writes each item of a document's list as one line of JSON, from its tokens. Numbers keep their digits. */
class LineMaker {
  lines = "";
  hasList = false;
  readonly #dropsBodies: boolean;
  /** The member's name in each open object, and "" for each open array. */
  readonly #path: string[] = [];
  /** The depth of the list's items while the list is open. */
  #itemDepth = Number.POSITIVE_INFINITY;
  /** The depth of a value that is being left out. */
  #droppedDepth = Number.POSITIVE_INFINITY;
  #line = "";
  #needsComma = false;

  constructor(dropsBodies: boolean) {
    this.#dropsBodies = dropsBodies;
  }

  get pendingLength(): number {
    return this.#line.length;
  }

  add(token: Token): void {
    const path = this.#path;
    const { name } = token;
    if (name === "endObject" || name === "endArray") path.pop();
    if (name === "keyValue") path[path.length - 1] = token.value;
    if (path.length < this.#itemDepth) this.#itemDepth = Number.POSITIVE_INFINITY;
    else this.#write(token);

    if (name === "startArray" && !this.hasList && (path.length === 0 || path.join(".") === HAR_ENTRIES)) {
      this.hasList = true;
      this.#itemDepth = path.length + 1;
    }
    if (name === "startObject" || name === "startArray") path.push("");
  }

  #write(token: Token): void {
    const { name } = token;
    const depth = this.#path.length;
    const endsValue = name in CLOSERS || (name.endsWith("Value") && name !== "keyValue");
    if (depth >= this.#droppedDepth) {
      if (endsValue && depth === this.#droppedDepth) this.#droppedDepth = Number.POSITIVE_INFINITY;
      return;
    }
    if (name === "keyValue" && this.#dropsBodies && depth <= 5 && HAR_BODIES.includes(this.#path.join("."))) {
      this.#droppedDepth = depth;
      return;
    }
    if (this.#needsComma && !(name in CLOSERS)) this.#line += ",";
    if (name === "keyValue") this.#line += `${JSON.stringify(token.value)}:`;
    else if (name === "stringChunk") this.#line += JSON.stringify(token.value).slice(1, -1);
    else this.#line += OPENERS[name] ?? CLOSERS[name] ?? ("value" in token ? token.value : "");
    this.#needsComma = endsValue && depth > this.#itemDepth;
    if (!endsValue || depth > this.#itemDepth) return;
    this.lines += `${this.#line}\n`;
    this.#line = "";
  }
}

async function* asJsonLines(input: Input, maker: LineMaker): AsyncGenerator<Uint8Array> {
  const reader = new TextReader();
  const options = { packStrings: false, streamKeys: false, streamNumbers: false, maxDepth: MAX_DEPTH };
  const parse = jsonParser(options);
  const feed = (piece: string | typeof none): void => {
    const tokens = parse(piece as string);
    if (tokens !== none) for (const token of tokens.values) maker.add(token);
  };
  const take = (): Uint8Array => {
    const { lines } = maker;
    maker.lines = "";
    return reader.encode(lines);
  };
  try {
    for await (const text of reader.read(input)) {
      // The parser drops the tokens of a piece in which it fails, so a piece ends wherever a record may.
      for (const piece of text.split(/(?<=[}\]]|",)/)) feed(piece);
      yield take();
      if (maker.pendingLength > MAX_RECORD_BYTES)
        throw new ListError("too-large", `${input.name}: too-long: a record has over ${MAX_RECORD_BYTES} bytes`);
    }
    feed(none);
    yield take();
  } catch (error) {
    yield take();
    if (error instanceof ListError) throw error;
    if (error instanceof RangeError)
      throw new ListError("too-large", `${input.name}: ${error.message.replace("parser: ", "")}`);
    throw new ListError("damaged", `${input.name}: the JSON is cut off or damaged (${(error as Error).message})`);
  }
  if (!maker.hasList)
    throw new ListError(
      "unreadable",
      `${input.name}: this JSON is neither an array nor a HAR file; pick out its array first, as with jq`,
    );
}

/** An object such as an API answers with: it has no URL of its own, and an array that has some. */
function isWrapper(json: string): boolean {
  const value: object = JSON.parse(json);
  const hasUrls = (member: unknown): boolean => {
    const text = JSON.stringify(member);
    return text.includes("[") && text.includes("://", text.indexOf("["));
  };
  return columnsNamed(Object.keys(value), KNOWN_NAMES).length === 0 && Object.values(value).some(hasUrls);
}

/** A file that is called JSON often has a value on each line. */
async function isJsonLines(input: Input, { column }: OpenOptions): Promise<boolean> {
  const start = decode((await input.sample(1)).bytes).trim();
  if (/^\{\s*"log"\s*:\s*\{/.test(start) || !/^[{["]/.test(start)) return false;
  const isObject = start.startsWith("{") && !start.includes('"log"') && isJson(start);
  if (isObject && (column !== undefined || !isWrapper(start))) return true;
  const lines = decode((await input.sample(2)).bytes)
    .trim()
    .split(/[\r\n]+/);
  return lines.length > 1 && isJson(start);
}

/** An array of strings, of objects or of arrays; or a HAR file. Each item becomes a line of JSON Lines. */
export const openJson: Open = async (input, options) => {
  if (await isJsonLines(input, options)) return openJsonLines(input, options);
  const isHar = !decode((await input.sample(1)).bytes)
    .trimStart()
    .startsWith("[");
  const column = options.column ?? (isHar ? "request.url" : undefined);
  const maker = new LineMaker(Boolean(options.isBrief) && options.column === undefined);
  return openJsonRecords(new Input(input.name, asJsonLines(input, maker)), { ...options, column }, "jsonl", true);
};
