/** A regular expression that a user gave. It may backtrack without end, so a watchdog must be able to name it. */
export class Pattern {
  /** The pattern that is running on this thread. It stays set if the watchdog interrupts the match. */
  static running: Pattern | undefined;
  readonly #regex: RegExp;

  constructor(regex: RegExp) {
    this.#regex = regex;
  }

  get source(): string {
    return this.#regex.source;
  }

  test(text: string): boolean {
    Pattern.running = this;
    return finished(this.#regex.test(text));
  }

  exec(text: string): RegExpExecArray | null {
    Pattern.running = this;
    return finished(this.#regex.exec(text));
  }

  removeFrom(text: string): string {
    Pattern.running = this;
    return finished(text.replace(this.#regex, ""));
  }
}

function finished<T>(result: T): T {
  Pattern.running = undefined;
  return result;
}
