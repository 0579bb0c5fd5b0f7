import { getSystemErrorMap } from "node:util";
import { ListError } from "../lists/error.js";
import { isErrorNamed } from "../syntax/core/realm.js";

/** The system's own words for an I/O error, without Node's codes around them. */
export function reasonOf(error: unknown): string {
  const { syscall, errno = 0, message } = error as NodeJS.ErrnoException;
  return (syscall && getSystemErrorMap().get(errno)?.[1]) || message;
}

export function unwritable(what: string, error: unknown): ListError {
  if (error instanceof ListError) return error;
  return Object.assign(new ListError("unwritable", `cannot write ${what}: ${reasonOf(error)}`), { cause: error });
}

/** Whether a job ended because whoever read its output has seen enough, as with `| head`. */
export function isClosedPipe(error: unknown): boolean {
  return error instanceof ListError && (error.cause as NodeJS.ErrnoException | undefined)?.code === "EPIPE";
}

/** V8 says that memory has run out by a `RangeError`, when it can say so at all. */
export function explained(error: unknown): unknown {
  const isMemory = isErrorNamed(error, "RangeError") && /allocation failed|memory|grow/i.test(error.message);
  return isMemory
    ? new ListError("too-large", "memory has run out; a smaller --memory puts keys on disk sooner")
    : error;
}
