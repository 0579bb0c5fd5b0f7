// The files that the conditions of `filter` are read from. Any of them may be compressed.
import { constants } from "node:buffer";
import { ByteWriter, decode } from "../lists/bytes.js";
import { ListError } from "../lists/error.js";
import type { Conditions } from "../lists/filter/conditions.js";
import type { RobotsText } from "../lists/filter/robots.js";
import { listOf, type NamedText, type Values } from "../lists/filter/texts.js";
import type { Input } from "../lists/input/input.js";
import { inUtf8 } from "../lists/input/text.js";
import { ENOUGH_BYTES } from "../meaning/robots/lines.js";
import { cut } from "../syntax/core/text.js";
import { Sources, statOf } from "./source.js";

/**
 * The conditions of `filter` on files. In `robots` and `block`, a string is a path.
 *
 * @example
 * const conditions: FileConditions = { robots: "examples/robots.txt", host: "shop.example.com" };
 * (await filter("examples/frontier.txt", { write() {} }, conditions)).written; // => 1
 */
export interface FileConditions extends Omit<Conditions, "robots" | "block"> {
  /** `FILE` or `HOST=FILE`. */
  robots?: Values<string | RobotsText>;
  block?: Values<string | NamedText>;
}

async function withInput<T>(path: string, read: (input: Input) => Promise<T>): Promise<T> {
  const sources = new Sources();
  try {
    const { input, binary } = await sources.openBytes(path, {});
    if (binary !== undefined)
      throw new ListError(
        "unreadable",
        `${input.name}: this is ${binary.format} data, but a condition needs a text file`,
      );
    return await read(input);
  } finally {
    sources.close();
  }
}

/** The bytes of an input. Reading stops once there are more than `limit`. */
async function bytesOf(input: Input, limit: number): Promise<Uint8Array> {
  const writer = new ByteWriter();
  for await (const chunk of input) {
    writer.write(chunk);
    if (writer.length > limit) break;
  }
  return writer.bytes;
}

/** A scope file or a blocklist. It is UTF-8, unless a byte order mark says otherwise. */
export function readEntries(path: string): Promise<NamedText> {
  return withInput(path, async (source) => {
    const bytes = await bytesOf((await inUtf8(source, undefined)).input, constants.MAX_STRING_LENGTH);
    if (bytes.length > constants.MAX_STRING_LENGTH)
      throw new ListError(
        "too-large",
        `${source.name}: a list of entries may have up to 512 MB; split it into several files`,
      );
    return { name: source.name, text: decode(bytes) };
  });
}

function readRobots(value: string): Promise<RobotsText> {
  // A path may have an "=" too, as the folders of a partitioned data set do.
  const [host, path] = statOf(value) === undefined ? cut(value, "=") : [value, null];
  return withInput(path ?? value, async (input) => ({
    host: path === null ? undefined : host,
    name: input.name,
    text: await bytesOf(input, ENOUGH_BYTES),
  }));
}

/** Reads the files one after another, so that the same fault is reported first in every run. */
async function readAll<T>(values: Values<string | T>, read: (path: string) => Promise<T>): Promise<T[] | undefined> {
  const texts: T[] = [];
  for (const value of listOf(values)) texts.push(typeof value === "string" ? await read(value) : value);
  return values === undefined ? undefined : texts;
}

/** Throws if standard input is named twice, since the second reading would find it empty. */
export function requireOneStdin(paths: readonly unknown[]): void {
  if (paths.filter((path) => typeof path === "string" && /(?:^|=)-$/.test(path)).length > 1)
    throw new ListError(
      "wrong-option",
      "standard input can be read only once; name a file for the list or the condition",
    );
}

/** Throws if `scope` is a file's path, as `--scope` takes. Read as an entry, it would silently match nothing. */
function refuseScopePath(scope: FileConditions["scope"]): void {
  if (typeof scope === "string" && statOf(scope)?.isFile())
    throw new TypeError(
      `scope takes the text or the lines of a scope file, but ${JSON.stringify(scope)} is a file's path; read the file first, or put an entry of that name in an array`,
    );
}

/** The contents of the files that conditions name. `inputs` are the paths of the lists that are being filtered. */
export async function readConditionFiles(
  { robots, block, scope }: FileConditions,
  inputs: readonly string[],
): Promise<Pick<Conditions, "robots" | "block">> {
  refuseScopePath(scope);
  requireOneStdin([inputs.find((path) => path === "-"), ...listOf(robots), ...listOf(block)]);
  return { robots: await readAll(robots, readRobots), block: await readAll(block, readEntries) };
}
