import { createHash } from "node:crypto";
import { fstatSync, fsyncSync } from "node:fs";
import { resolve } from "node:path";
import type { Block } from "../lists/block.js";
import { NO_GROUP } from "../lists/block-layout.js";
import { ByteWriter, LF } from "../lists/bytes.js";
import { ListError } from "../lists/error.js";
import { linesOrigin } from "../lists/formats/lines.js";
import { Input } from "../lists/input/input.js";
import { identityOf } from "../lists/keys/identity.js";
import type { KeyOptions } from "../lists/keys/keyer.js";
import type { List } from "../lists/list.js";
import { unwritable } from "./errors.js";
import type { Inputs } from "./inputs.js";
import { KeyFile } from "./key-file.js";
import type { Target } from "./sink.js";
import { isSameFile, type OpenList, statOf } from "./source.js";
import { Tape } from "./tape.js";
import type { TemporaryFolder } from "./temporary.js";

const digestOf = (json: string): string => `sha256:${createHash("sha256").update(json).digest("hex")}`;

function isInputOrOutput(path: string, paths: readonly string[], target: Target): boolean {
  const own = statOf(path);
  const isOutput =
    target === "-"
      ? isSameFile(own, fstatSync(1))
      : typeof target === "string" && (resolve(target) === resolve(path) || isSameFile(own, statOf(target)));
  return path === "-" || isOutput || paths.some((input) => isSameFile(own, statOf(input)));
}

/** Syncs standard output if it is a file, so that rows are on the disk before the key file is synced. */
function syncStandardOutput(): void {
  try {
    if (fstatSync(1).isFile()) fsyncSync(1);
  } catch (error) {
    throw unwritable("the output", error);
  }
}

/** Stores the keys of rows after those rows have been written, so a kill can repeat a row but never lose one. */
export class SeenKeys {
  /** The keys of earlier runs. */
  readonly list: List & Pick<OpenList, "file">;
  readonly #file: KeyFile;
  readonly #target: Target;
  readonly #folder: TemporaryFolder;
  readonly #keys = new ByteWriter();
  /** The keys of rows that have not reached the target yet. */
  #held: Tape | undefined;

  static async open(path: string, { paths, sources }: Inputs, target: Target, options: KeyOptions): Promise<SeenKeys> {
    const refusal = `${path}: the key file must be a file of its own, and neither an input nor the output`;
    if (isInputOrOutput(path, paths, target)) throw new ListError("wrong-option", refusal);
    const file = await KeyFile.open(path, identityOf(options, digestOf));
    // The check is repeated, since a link or a name in another letter case can be seen to lead to a new key file only
    // once that file exists.
    if (!isInputOrOutput(path, paths, target)) return new SeenKeys(file, target, sources.folder);
    file.close();
    throw new ListError("wrong-option", refusal);
  }

  private constructor(file: KeyFile, target: Target, folder: TemporaryFolder) {
    const { path, keysStart: start } = file;
    this.list = {
      origin: linesOrigin(path),
      text: { input: new Input(path, []), firstLine: 2 },
      file: { path, start },
    };
    this.#file = file;
    this.#target = target;
    this.#folder = folder;
  }

  /** A stream has its rows as soon as they are written, but a file only once it has been renamed into place. */
  get #isStream(): boolean {
    return typeof this.#target !== "string" || this.#target === "-";
  }

  /** Takes the new keys of a block. `isWritten` says that its rows have gone to the target. */
  async add(block: Block, isWritten: boolean): Promise<void> {
    const isOut = isWritten && this.#isStream;
    if (!isOut) this.#held ??= new Tape(this.#folder.next());
    const keys = isOut ? this.#keys : (this.#held as Tape).frame;
    for (let index = 0; index < block.count; index++) {
      if (block.groups[index] === NO_GROUP || block.ranks[index] !== 0) continue;
      keys.copy(block.view, block.keyStarts[index] as number, block.keyEnds[index] as number);
      keys.writeByte(LF);
    }
    this.#held?.endFrameIfFull();
    await this.#file.append(this.#keys.bytes);
    this.#keys.length = 0;
  }

  /** Call this once all rows so far have gone to the target. If the target is a stream, their keys are then stored. */
  async release(): Promise<void> {
    if (this.#isStream) await this.#appendHeld();
  }

  /** Call this once the output is complete. It stores the remaining keys and syncs the key file. */
  async finish(): Promise<void> {
    await this.#appendHeld();
    if (this.#target === "-") syncStandardOutput();
    this.#file.sync();
  }

  close(): void {
    this.#held?.close();
    this.#file.close();
  }

  async #appendHeld(): Promise<void> {
    for (const { bytes } of this.#held?.read() ?? []) await this.#file.append(bytes);
    this.#held = undefined;
  }
}
