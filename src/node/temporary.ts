import { mkdtempSync, rmSync } from "node:fs";
import { constants, tmpdir } from "node:os";
import { join } from "node:path";
import { unwritable } from "./errors.js";

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT", "SIGBREAK"] as const;
/** Each path to remove, and the function to call once it has been removed. */
const paths = new Map<string, (() => void) | undefined>();

function removeAll(): void {
  for (const path of paths.keys()) remove(path);
}

function onSignal(signal: NodeJS.Signals): void {
  // A program with a handler of its own decides for itself whether to end, and its exit removes the files.
  if (process.listenerCount(signal) > 1) return;
  removeAll();
  listen("off");
  // The signal is sent again, so that the process dies of it. `exit` covers Windows, which cannot send most signals,
  // and a container's first process, which ignores a signal from itself.
  if (process.platform !== "win32") process.kill(process.pid, signal);
  process.exit(128 + constants.signals[signal]);
}

function listen(method: "on" | "off"): void {
  process[method]("exit", removeAll);
  for (const signal of SIGNALS) process[method](signal, onSignal);
}

/** Has a file or a folder removed if the process ends before `remove` is called. */
export function removeOnExit(path: string, onRemoved?: () => void): void {
  if (paths.size === 0) listen("on");
  paths.set(path, onRemoved);
}

export function remove(path: string): void {
  try {
    rmSync(path, { recursive: true, force: true });
  } catch {
    // Windows keeps a folder while a file in it is open. That fails no job, and the exit tries again.
    return;
  }
  paths.get(path)?.();
  if (paths.delete(path) && paths.size === 0) listen("off");
}

/** A job's folder under TMPDIR, which is made when the first file is wanted. */
export class TemporaryFolder {
  #path: string | undefined;
  #count = 0;

  /** A new file's path. */
  next(): string {
    if (this.#path === undefined) {
      try {
        this.#path = mkdtempSync(join(tmpdir(), "urikit-"));
      } catch (error) {
        throw temporaryError(error);
      }
      removeOnExit(this.#path);
    }
    return join(this.#path, String(this.#count++));
  }

  remove(): void {
    if (this.#path !== undefined) remove(this.#path);
  }
}

export function temporaryError(error: unknown): Error {
  return unwritable(`temporary files in ${tmpdir()} (TMPDIR names another folder)`, error);
}
