import { createReadStream, fstatSync, openSync, type Stats, statSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { addAbortSignal } from "node:stream";
import { ListError } from "../lists/error.js";
import { extensionOf } from "../lists/formats/index.js";
import { CHUNK_BYTES, Input } from "../lists/input/input.js";
import { openList } from "../lists/input/open.js";
import { signatureOf } from "../lists/input/signature.js";
import type { List, OpenOptions } from "../lists/list.js";
import { reasonOf } from "./errors.js";
import { TemporaryFolder, temporaryError } from "./temporary.js";

export const STDIN = "<stdin>";
/** A download is sometimes compressed once by its author and once more by a server. */
const MAX_LAYERS = 4;

export interface SourceOptions extends OpenOptions {
  sheet?: string | number | undefined;
  /** Parquet will be written, so its rows keep their stored values, and are not JSON. */
  keepsTypes?: boolean | undefined;
  /** The output quotes the whole of a row that has no identifier. */
  json?: boolean | undefined;
}

/** The file and the offset at which a list's text starts, for text that needs no unpacking or decoding. */
export interface FileText {
  readonly path: string;
  readonly start: number;
}

export interface OpenList extends List {
  readonly isUnpacked: boolean;
  /** Set only if the file is long enough to be worth reading on several threads. */
  readonly file?: FileText | undefined;
  close(): Promise<void>;
}

/** What a file holds, once it is unpacked. */
export interface Content {
  readonly input: Input;
  /** For a format that needs random access, a file that holds the content. `input` is then closed. */
  readonly binary?: { readonly format: "xlsx" | "parquet"; readonly file: string };
  readonly isUnpacked: boolean;
  /** The `sheet` option, or undefined if it has been used up to choose the member of an archive. */
  readonly sheet: SourceOptions["sheet"];
}

export function nameOf(path: string): string {
  return path === "-" ? STDIN : path;
}

/**
 * Undefined for a missing file. The error is left until the file is opened, after the rows of the files before it.
 * @internal
 */
export function statOf(path: string): Stats | undefined {
  try {
    return path === "-" ? fstatSync(0) : statSync(path);
  } catch {
    return undefined;
  }
}

/** @internal */
export function totalSizeOf(stats: readonly (Stats | undefined)[]): number {
  return stats.reduce((sum, stat) => sum + (stat?.size ?? 0), 0);
}

/** @internal */
export function isSameFile(a: Stats | undefined, b: Stats | undefined): boolean {
  if (!a?.isFile() || a.ino !== b?.ino || a.dev !== b.dev) return false;
  // The file ids of Windows have more digits than a number holds, so those of two files may be rounded to one.
  return Number.isSafeInteger(a.ino) || a.birthtimeMs === b.birthtimeMs;
}

/** Opens the files of one job, and closes them all when it is over. */
export class Sources {
  /** Counted before decompression, so that it can be set against the files' sizes. */
  bytesRead = 0;
  readonly folder = new TemporaryFolder();
  readonly #closing = new AbortController();

  /** The content of a file, or of standard input for "-", unpacked. Of a zip archive, that is one member. */
  openBytes(path: string, options: SourceOptions): Promise<Content> {
    return this.#unpack(new Input(nameOf(path), this.#chunksOf(path)), path, options, 0);
  }

  /** `layer` counts the layers of compression that lie between the file at `path` and `input`. */
  async #unpack(input: Input, path: string, options: SourceOptions, layer: number): Promise<Content> {
    const { name } = input;
    const { sheet } = options;
    if (layer > MAX_LAYERS)
      throw new ListError(
        "too-large",
        `${name}: this file has more than ${MAX_LAYERS} layers of compression; unpack it first`,
      );
    const kind = await signatureOf(input);
    const isUnpacked = layer > 0;
    if (kind === undefined) return { input, isUnpacked, sheet };
    if (kind !== "xlsx" && kind !== "parquet") {
      const { decompress } = await import("./compression/decompress.js");
      return this.#unpack(new Input(name, decompress(kind, input, name)), path, options, layer + 1);
    }

    // Zip and Parquet have their index at the end and need random access, so a stream is first copied to a file.
    const file = isUnpacked || path === "-" || !statOf(path)?.isFile() ? await this.#copyOf(input) : path;
    await input.close();
    const archive = kind === "xlsx" ? await (await import("./archive.js")).Archive.open(file, name) : undefined;
    if (archive === undefined) return { input, binary: { format: kind, file }, isUnpacked, sheet };
    const inner = { ...options, sheet: undefined };
    const silent = { ...inner, onNote: undefined };
    const member = await archive.choose(options, async (tried, look) => {
      const bytes = new Input(tried.name, tried.chunks());
      try {
        // While members are searched for URLs, each may have only one more layer, since nested archives multiply the
        // work.
        const content = await this.#unpack(bytes, path, silent, Math.max(layer + 1, MAX_LAYERS - 1));
        return await look(content.input, () => this.#listOf(content, silent));
      } finally {
        await bytes.close();
      }
    });
    return this.#unpack(new Input(member.name, member.chunks()), path, inner, layer + 1);
  }

  async open(path: string, options: SourceOptions): Promise<OpenList> {
    const { bytesRead } = this;
    const content = await this.openBytes(path, options);
    const { input, isUnpacked } = content;
    const list = await this.#listOf(content, options);
    const stat = path === "-" || isUnpacked || list.text?.input !== input ? undefined : statOf(path);
    const isLong = stat?.isFile() && stat.size > CHUNK_BYTES;
    if (isLong) this.bytesRead = bytesRead + input.skipped;
    return {
      ...list,
      isUnpacked,
      close: () => input.close(),
      file: isLong ? { path, start: input.skipped } : undefined,
    };
  }

  async #listOf({ input, binary, sheet }: Content, options: SourceOptions): Promise<List> {
    const { name } = input;
    if (binary === undefined) {
      const named = options.format ?? extensionOf(name);
      // A failed download or a cut-off copy may leave a file too short to have its format's signature.
      if (["xlsx", "parquet", "zip"].includes(named) && (await input.sample(1)).bytes.length < 8)
        throw new ListError("damaged", `${name}: the ${named} data is cut off`);
      return openList(input, options);
    }
    const { format, file } = binary;
    const saved = { convertedFrom: format, needsMark: format === "xlsx", lineEnd: "\n" };
    if (format === "parquet") {
      const { openParquet } = await import("./parquet/open.js");
      const isBrief = options.isBrief && !options.json;
      return { ...(await openParquet(file, name, { ...options, isBrief }, options.keepsTypes ?? false)), saved };
    }
    const { openWorkbook } = await import("./xlsx/open.js");
    return { ...(await openWorkbook(file, name, { ...options, sheet })), saved };
  }

  /** Opens a file for any thread to read. */
  share(path: string): number {
    try {
      return openSync(path, "r");
    } catch (error) {
      throw new ListError("unreadable", `${path}: ${reasonOf(error)}`);
    }
  }

  /** The rest of a shared file, from the position at which the threads stopped reading. */
  rest(path: string, position: number): Input {
    return new Input(path, this.#chunksOf(path, position));
  }

  close(): void {
    this.#closing.abort();
    this.folder.remove();
  }

  async *#chunksOf(path: string, start?: number): AsyncGenerator<Uint8Array> {
    const stat = statOf(path);
    try {
      // Node makes an empty stream of a directory on standard input.
      if (stat?.isDirectory()) throw new Error("is a directory");
      const options = { highWaterMark: CHUNK_BYTES, start, ...(path === "-" && { fd: 0, autoClose: false }) };
      const stream = path === "-" && !stat?.isFile() ? process.stdin : createReadStream(path, options);
      for await (const chunk of addAbortSignal(this.#closing.signal, stream)) {
        this.bytesRead += chunk.length;
        yield chunk;
      }
    } catch (error) {
      const hint = path.includes("://") ? " (this is read as a file's name; give identifiers on standard input)" : "";
      throw new ListError("unreadable", `${nameOf(path)}: ${reasonOf(error)}${hint}`);
    }
  }

  async #copyOf(input: Input): Promise<string> {
    const path = this.folder.next();
    await writeFile(path, input).catch((error) => Promise.reject(temporaryError(error)));
    return path;
  }
}
