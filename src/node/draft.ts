import {
  accessSync,
  closeSync,
  constants,
  fchmodSync,
  fchownSync,
  fsyncSync,
  lstatSync,
  openSync,
  readlinkSync,
  renameSync,
  type Stats,
} from "node:fs";
import { dirname, isAbsolute, sep } from "node:path";
import { setTimeout } from "node:timers/promises";
import { remove, removeOnExit } from "./temporary.js";

const WRITE_BITS = 0o222;
/** For `chown`, leaves the owner as it is. */
const SAME_OWNER = -1;
/** The waits between tries add up to about a second. */
const RENAME_WAITS_MS = [10, 20, 40, 80, 160, 320, 640];

/**
 * A file that is written beside its path and then takes that path's place.
 * @internal
 */
export class Draft {
  readonly fd: number;
  readonly #path: string;
  readonly #destination: string;
  #isOpen = true;

  /** `old` is the file that it will replace. */
  constructor(path: string, old: Stats | undefined) {
    // A rename needs only the right to write the folder, so the file's own rights are checked here. The mode is tested
    // too, since `accessSync` lets root write any file.
    if (old && (old.mode & WRITE_BITS) === 0) throw new Error("the file is read-only");
    if (old) accessSync(path, constants.W_OK);
    this.#destination = followed(path);
    // The draft's name leaves out the destination's name, which may already be as long as the system allows.
    this.#path = beside(this.#destination, `.urikit-${process.pid}-${Math.random().toString(36).slice(2)}.tmp`);
    // The draft starts private. Otherwise another user could open it before it has the old file's mode, and read on.
    this.fd = openSync(this.#path, "wx", old ? 0o600 : 0o666);
    removeOnExit(this.#path);
    if (old === undefined) return;
    // Only root can give a file away, and some file systems have neither owners nor modes.
    ifAllowed(() => fchownSync(this.fd, SAME_OWNER, old.gid));
    ifAllowed(() => fchmodSync(this.fd, old.mode));
    ifAllowed(() => fchownSync(this.fd, old.uid, old.gid));
  }

  /** Syncs and closes the draft, so that it holds no descriptor while it waits for a job's other files. */
  end(): void {
    if (this.#isOpen) fsyncSync(this.fd);
    this.#close();
  }

  /** Renames the draft to its destination and syncs the folder, so that a power cut cannot bring the old file back. */
  async publish(): Promise<void> {
    this.end();
    await rename(this.#path, this.#destination);
    // The sync may be refused: Windows cannot sync a folder, and elsewhere a folder may be writable but not readable.
    ifAllowed(() => syncFolder(dirname(this.#destination)));
  }

  dispose(): void {
    this.#close();
    remove(this.#path);
  }

  #close(): void {
    if (!this.#isOpen) return;
    this.#isOpen = false;
    closeSync(this.fd);
  }
}

/**
 * A path in the same folder. `join` is avoided because it resolves ".." as text, which is wrong after a symbolic link.
 */
function beside(path: string, name: string): string {
  return dirname(path) + sep + name;
}

/** Where a symbolic link leads, whether or not a file is there yet. A loop of links has failed `stat` before this. */
function followed(path: string): string {
  if (!lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink()) return path;
  const target = readlinkSync(path);
  return followed(isAbsolute(target) ? target : beside(path, target));
}

/** Runs `act`, and ignores any error except that of a failing or full disk. */
function ifAllowed(act: () => void): void {
  try {
    act();
  } catch (error) {
    if (["EIO", "ENOSPC"].includes((error as NodeJS.ErrnoException).code ?? "")) throw error;
  }
}

function syncFolder(path: string): void {
  const fd = openSync(path, "r");
  try {
    fsyncSync(fd);
  } finally {
    closeSync(fd);
  }
}

/**
 * Retries a rename, since Windows cannot replace an open file. The file may be an input that is still being closed, or
 * a virus scanner may have it open.
 */
async function rename(from: string, to: string): Promise<void> {
  for (const wait of RENAME_WAITS_MS) {
    try {
      return renameSync(from, to);
    } catch (error) {
      if (!["EPERM", "EACCES", "EBUSY"].includes((error as NodeJS.ErrnoException).code ?? "")) throw error;
    }
    await setTimeout(wait);
  }
  renameSync(from, to);
}
