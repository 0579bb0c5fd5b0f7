import { redact } from "../meaning/display/redact.js";

/**
 * An error that stops a job on a list. An invalid row does not stop a job: it is reported, and the job goes on.
 *
 * @example
 * const error = await readList("%PDF-1.7").next().catch((thrown) => thrown);
 * error instanceof ListError && error.code; // => "unreadable"
 */
export class ListError extends Error {
  override readonly name = "ListError";
  /**
   * `unreadable`: the file cannot be opened, or is not a list. `damaged`: the file is cut off or broken. `too-large`: a
   * limit was exceeded. `unwritable`: the output is incomplete. `wrong-option`: an option is missing, or does not fit
   * the file.
   */
  readonly code: "unreadable" | "damaged" | "too-large" | "unwritable" | "wrong-option";

  constructor(code: ListError["code"], message: string) {
    // A message may quote a row and end up in a log, so secrets are starred.
    super(redact(message));
    this.code = code;
  }
}

/**
 * Quotes a user's text for a message. The command turns option names in backticks into flags, except inside quotes. A
 * text with a backtick therefore has its own quotes escaped, so that they cannot end the quotation early.
 */
export function inQuotes(text: string): string {
  return text.includes("`") ? JSON.stringify(text) : `"${text}"`;
}

/** Throws unless `count` is a positive whole number. */
export function requireCount(option: string, count: number): void {
  if (!Number.isInteger(count) || count < 1)
    throw new ListError("wrong-option", `\`${option}\` must be a whole number from 1`);
}
