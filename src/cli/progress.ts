import type { Progress } from "../node/options.js";

const FIRST_DELAY = 1000;
const INTERVAL = 250;

function duration(seconds: number): string {
  if (seconds < 90) return `${Math.ceil(seconds)} s`;
  return seconds < 5400 ? `${Math.round(seconds / 60)} min` : `${(seconds / 3600).toFixed(1)} h`;
}

/** Shows a job's progress on the last line of a terminal, once the job has run for a second. */
export class ProgressLine {
  #due = performance.now() + FIRST_DELAY;
  #stage: { name: Progress["stage"]; start: number } = { name: "reading", start: performance.now() };
  #isShown = false;

  /** Erases the line, so that other text can be written. */
  hide(): void {
    if (this.#isShown) process.stderr.write("\r\x1B[K");
    this.#isShown = false;
  }

  show({ stage, rows, share }: Progress): void {
    const now = performance.now();
    if (stage !== this.#stage.name) this.#stage = { name: stage, start: now };
    if (now < this.#due || !process.stderr.isTTY) return;
    this.#due = now + INTERVAL;
    const seconds = (now - this.#stage.start) / 1000;
    const parts = [
      share === undefined ? "" : `${stage === "merging" ? "merging, " : ""}${Math.floor(100 * share)}%`,
      `${rows.toLocaleString("en")} rows`,
      stage === "reading" ? `${Math.round(rows / seconds).toLocaleString("en")} rows/s` : "",
      share && share < 1 ? `${duration((seconds * (1 - share)) / share)} left` : "",
    ];
    // Cut the text to the terminal's width, since `hide` can erase only one line.
    process.stderr.write(
      `\r\x1B[K${parts
        .filter(Boolean)
        .join(", ")
        .slice(0, (process.stderr.columns || 80) - 1)}`,
    );
    this.#isShown = true;
  }
}
