import { closeSync, fstatSync, fsyncSync, openSync, readSync, realpathSync, truncateSync } from "node:fs";
import { isDeepStrictEqual } from "node:util";
import { decode, encode, LF } from "../lists/bytes.js";
import { ListError } from "../lists/error.js";
import { CHUNK_BYTES } from "../lists/input/input.js";
import { describeIdentity, earlierIdentityOf, type KeyIdentity } from "../lists/keys/identity.js";
import { unwritable } from "./errors.js";
import { lock } from "./lock.js";
import { writeAll } from "./sink.js";

const MAGIC = "# urikit-keys ";
const VERSION = 1;
/** How much longer than this run's first line a file's may be. */
const MAX_HEADER_BYTES = 1024 * 1024;

/**
 * Whether `content` is what a run that failed while writing the first line `line` leaves behind. Less than `MAGIC`,
 * such as "#", does not count, since anyone may have written that.
 */
function isTorn(content: Uint8Array, line: Uint8Array): boolean {
  return content.length >= MAGIC.length && content.every((byte, index) => byte === line[index]);
}

/**
 * The keys of the rows that earlier runs wrote: a first line `# urikit-keys 1 {…}` that says how they were made, then
 * one key on each line. The file is only appended to, so a last line without a line feed means that a run was killed.
 */
export class KeyFile {
  readonly path: string;
  /** The offset of the first key, after the file's first line. */
  keysStart = 0;
  readonly #fd: number;
  readonly #unlock: () => void;

  /** Opens or creates a key file, and locks it. Throws if its keys were made with other options than `identity` has. */
  static async open(path: string, identity: KeyIdentity): Promise<KeyFile> {
    let fd: number | undefined;
    let file: KeyFile | undefined;
    try {
      // Only its owner may read a new file, since keys are URLs and may hold tokens and passwords.
      fd = openSync(path, "a+", 0o600);
      file = new KeyFile(path, fd, await lock(realpathSync(path), path));
      await file.#prepare(identity);
      return file;
    } catch (error) {
      if (file !== undefined) file.close();
      else if (fd !== undefined) closeSync(fd);
      throw unwritable(path, error);
    }
  }

  private constructor(path: string, fd: number, unlock: () => void) {
    this.path = path;
    this.#fd = fd;
    this.#unlock = unlock;
  }

  async append(lines: Uint8Array): Promise<void> {
    await writeAll(this.#fd, lines).catch((error) => Promise.reject(unwritable(this.path, error)));
  }

  /** Waits until the keys are on the disk. */
  sync(): void {
    try {
      fsyncSync(this.#fd);
    } catch (error) {
      throw unwritable(this.path, error);
    }
  }

  close(): void {
    closeSync(this.#fd);
    this.#unlock();
  }

  #read(start: number, length: number): Uint8Array {
    const bytes = new Uint8Array(length);
    return bytes.subarray(0, readSync(this.#fd, bytes, 0, length, start));
  }

  /** Truncates by the file's path, since Windows cannot truncate through a descriptor that was opened for appending. */
  #truncate(length: number): void {
    truncateSync(this.path, length);
  }

  async #prepare(identity: KeyIdentity): Promise<void> {
    const { size } = fstatSync(this.#fd);
    const line = encode(`${MAGIC}${VERSION} ${JSON.stringify(identity)}\n`);
    const head = this.#read(0, Math.min(size, line.length + MAX_HEADER_BYTES));
    const start = head.indexOf(LF) + 1;
    const header = decode(head.subarray(0, start || head.length)).replace(/^\uFEFF/, "");
    if (start === 0 && (header === "" || isTorn(head, line))) {
      this.#truncate(0);
      this.keysStart = line.length;
      return this.append(line);
    }
    this.#check(header, identity);
    if (start === 0) throw this.#damaged();
    let end = size;
    for (let index = -1; index < 0; ) {
      const from = Math.max(0, end - CHUNK_BYTES);
      index = this.#read(from, end - from).lastIndexOf(LF);
      end = from + index + 1;
    }
    // A half-written last key is cut off, since it would otherwise run into the next key that is appended.
    if (end < size) this.#truncate(end);
    this.keysStart = start;
  }

  #damaged(): ListError {
    return new ListError("damaged", `${this.path}: the first line of the key file is damaged`);
  }

  #check(header: string, identity: KeyIdentity): void {
    const refuse = (fault: string): never => {
      throw new ListError("wrong-option", `${this.path}: ${fault}`);
    };
    const [, version, json = ""] = /^# urikit-keys (\d+) (.*)/.exec(header) ?? [];
    if (version === undefined)
      refuse("this is not a key file; to start one from a list, run dedupe on that list with `seen` and a new name");
    if (Number(version) > VERSION) refuse(`this key file is of version ${version}, which needs a later urikit`);
    if (Number(version) < VERSION) throw this.#damaged();
    let stored: KeyIdentity | undefined;
    try {
      stored = JSON.parse(json);
      describeIdentity(stored as KeyIdentity);
    } catch {
      throw this.#damaged();
    }
    if (![identity, earlierIdentityOf(identity)].some((each) => isDeepStrictEqual(stored, each)))
      refuse(
        `its keys were made with ${describeIdentity(stored as KeyIdentity)}, but this run has ${describeIdentity(identity)}`,
      );
  }
}
