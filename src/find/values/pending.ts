/** The most UTF-16 units in a token that is held whole, such as a tag, a string or a style sheet. */
export const MAX_TOKEN_LENGTH = 64 * 1024 * 1024;

const SHORT_TOKEN_LENGTH = 4096;

/** The end of a stream, which a tokenizer could not yet make into a token. */
export class Pending {
  text = "";
  /** The offset of `text` in the stream. */
  start = 0;
  /** The token is known to be past the limit. */
  isTooLong = false;
  #wanted = 0;

  /** Says whether to try again. A long token is read anew only when it has doubled, which keeps the cost linear. */
  add(chunk: string): boolean {
    this.text += chunk;
    return this.text.length >= this.#wanted;
  }

  /** Lets go of the first `count` units. */
  pass(count: number): void {
    this.text = this.text.slice(count);
    this.start += count;
    const { length } = this.text;
    this.isTooLong = length > MAX_TOKEN_LENGTH;
    this.#wanted = length < SHORT_TOKEN_LENGTH ? 0 : 2 * length;
    if (!this.isTooLong) this.#wanted = Math.min(this.#wanted, MAX_TOKEN_LENGTH + 1);
  }
}

/** The next match of a global regex. */
export function matchFrom(pattern: RegExp, text: string, index: number): RegExpExecArray | null {
  pattern.lastIndex = index;
  return pattern.exec(text);
}
