/** Texts, one of which another may start with. A look-up is a binary search. */
export class Prefixes {
  #sorted: string[] = [];
  #isSettled = true;

  get isEmpty(): boolean {
    return this.#sorted.length === 0;
  }

  add(prefix: string): void {
    this.#sorted.push(prefix);
    this.#isSettled = false;
  }

  startsOf(text: string): boolean {
    if (!this.#isSettled) this.#settle();
    let [low, high] = [0, this.#sorted.length];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if ((this.#sorted[middle] as string) <= text) low = middle + 1;
      else high = middle;
    }
    return low > 0 && text.startsWith(this.#sorted[low - 1] as string);
  }

  /** Once no prefix starts with another, only the last that sorts before a text can start it. */
  #settle(): void {
    const kept: string[] = [];
    for (const prefix of this.#sorted.sort())
      if (kept.length === 0 || !prefix.startsWith(kept.at(-1) as string)) kept.push(prefix);
    this.#sorted = kept;
    this.#isSettled = true;
  }
}
