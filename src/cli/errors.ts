import { getSystemErrorMap } from "node:util";

/** A fault in how the command was called, or in reading its files. It ends the run with status 2 and no stack trace. */
export class UsageError extends Error {}

/** The system's own words for an I/O error, without Node's codes around them. */
export function reasonOf(error: NodeJS.ErrnoException): string {
  return (error.syscall && getSystemErrorMap().get(error.errno ?? 0)?.[1]) || error.message;
}
