const FIRST_DELAY = 1000;
const INTERVAL = 250;

/** A count of rows on a terminal's last line, once a run has taken a while. */
export class Progress {
  #due = performance.now() + FIRST_DELAY;
  #line = "";

  /** Takes the line away, so that other text can be written. */
  hide(): void {
    if (this.#line !== "") process.stderr.write("\r\x1B[K");
  }

  show(rows: number): void {
    if (!process.stderr.isTTY) return;
    const now = performance.now();
    if (now >= this.#due) {
      this.#line = `${rows.toLocaleString("en")} rows, ${Math.round(now / 1000)} s`;
      this.#due = now + INTERVAL;
    }
    if (this.#line !== "") process.stderr.write(this.#line);
  }
}
