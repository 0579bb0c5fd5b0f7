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
  const code = error instanceof ListError && (error.cause as NodeJS.ErrnoException | undefined)?.code;
  // Windows reports a broken pipe as the end of a file.
  return code === "EPIPE" || code === "EOF";
}

/** V8 reports a lack of memory as a `RangeError`, unless it crashes. Node and zlib report it with error codes. */
export function isOutOfMemory(error: unknown): boolean {
  if (isErrorNamed(error, "RangeError") && /allocation failed|memory|grow/i.test(error.message)) return true;
  const code = (error as NodeJS.ErrnoException | undefined)?.code;
  return code === "Z_MEM_ERROR" || code === "ERR_MEMORY_ALLOCATION_FAILED";
}

export function explained(error: unknown): unknown {
  return isOutOfMemory(error)
    ? new ListError("too-large", "memory has run out; a smaller `memory` puts keys on disk sooner")
    : error;
}

/**
 * The error for a reader that failed for lack of memory or of WebAssembly, so that its file is not called damaged.
 * Undefined for any other failure.
 */
export function shortageError(error: unknown, name: string, what: string): ListError | undefined {
  const { message } = error as Error;
  if (message === "WebAssembly is not defined")
    return new ListError("unreadable", `${name}: the ${what} is read with WebAssembly, which is switched off`);
  if (!isOutOfMemory(error)) return undefined;
  // Without --disable-wasm-trap-handler, each WebAssembly instance reserves 10 GB of address space.
  const advice = message.includes("WebAssembly")
    ? "; under a limit on address space (ulimit -v), set NODE_OPTIONS=--disable-wasm-trap-handler"
    : "";
  return new ListError("too-large", `${name}: there is not enough memory to read the ${what}${advice}`);
}

/** Makes an error from a worker a `ListError` again, since an error loses its class between threads. */
export function revived(error: unknown): unknown {
  const { name, code, message, cause } = error as ListError;
  return name === "ListError" ? Object.assign(new ListError(code, message), { cause }) : error;
}
