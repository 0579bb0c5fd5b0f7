import { withFlags } from "../lists/flag-names.js";
import { ARGUMENTS } from "../lists/formats/lines.js";
import type { Note } from "../lists/list.js";
import type { Row } from "../lists/row.js";
import { visible } from "../meaning/display/visible.js";
import type { Progress } from "../node/options.js";
import { STDIN } from "../node/source.js";
import { adviceOn, remedyFor } from "./advice.js";
import { HeldFaults } from "./held-faults.js";
import { ProgressLine } from "./progress.js";

export function placeOf({ file, line, column }: Pick<Row, "file" | "line" | "column">, offset = 0): string {
  return `${file}:${line}:${column + offset}`;
}

export const plural = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** A terminal shows at most this many notes with the same code, since more would push the others off the screen. */
const MAX_SHOWN = 20;
/** Standard input may never end, so a terminal waits at most this long for the notes that are held back. */
const MAX_HOLD_MS = 1000;

interface Flags {
  quiet?: true;
  invalid?: string;
}

function ignore(): void {}

/** Writes a job's notes and progress to stderr, in batches, and sets the exit status to 1 if a row is invalid. */
class Reporter {
  #notes = "";
  readonly #progress = new ProgressLine();
  /** Under --quiet, how many invalid rows have each code. */
  readonly #counts = new Map<string, number>();
  /** Under --quiet, the note on the first skipped line, and how many lines were skipped. */
  #skipped: { first: Note; count: number } | undefined;

  /** On a terminal, how many notes of each code there have been. */
  readonly #told = new Map<string, number>();
  /** The files whose invalid rows are reported at once, and not kept in `HeldFaults`. */
  readonly #released = new Set([ARGUMENTS]);
  #held: { faults: HeldFaults; flags: Flags; timer: NodeJS.Timeout | undefined } | undefined;

  line(text: string): void {
    this.#notes += `${visible(text)}\n`;
  }

  note(note: Note): void {
    const count = (this.#told.get(note.code) ?? 0) + 1;
    if (process.stderr.isTTY) this.#told.set(note.code, count);
    if (count > MAX_SHOWN) return;
    this.line(`${placeOf(note)}: ${note.code}: ${withFlags(note.message, process.argv.slice(2))}`);
  }

  invalid(note: Note, { quiet, invalid }: Flags): void {
    if (invalid === undefined) process.exitCode = 1;
    if (quiet) this.#counts.set(note.code, (this.#counts.get(note.code) ?? 0) + 1);
    else this.note(note);
  }

  #fault(told: Note, row: Row, flags: Flags): void {
    const advice = adviceOn(row, told.code);
    const note = { ...told, message: told.message + advice };
    if (this.#held?.faults.file !== note.file) this.#endFile();
    if (this.#released.has(note.file)) {
      this.invalid(note, flags);
      return;
    }
    if (flags.invalid === undefined) process.exitCode = 1;
    if (flags.quiet) this.invalid(note, flags);
    this.#held ??= { faults: new HeldFaults(note.file), flags, timer: this.#timerFor(note.file) };
    this.#held.faults.add(note, advice);
  }

  #timerFor(file: string): NodeJS.Timeout | undefined {
    if (file !== STDIN || !process.stderr.isTTY) return undefined;
    return setTimeout(() => {
      this.#release(file);
      void this.flush();
    }, MAX_HOLD_MS).unref();
  }

  /** Reports each invalid row that was held back, and holds back no more for this file. */
  #release(file: string): void {
    if (this.#held?.faults.file !== file) this.#endFile();
    this.#released.add(file);
    if (this.#held === undefined) return;
    const { faults, flags, timer } = this.#held;
    this.#held = undefined;
    clearTimeout(timer);
    if (flags.quiet) return;
    for (const note of faults.notes) this.note(note);
    const untold = faults.count - faults.notes.length;
    if (untold > 0) this.line(`${file}: the next ${untold} rows are invalid too`);
  }

  /** Gives one message for a file in which no row was valid. */
  #endFile(): void {
    if (this.#held === undefined) return;
    const { faults, flags, timer } = this.#held;
    const { note, advice } = faults.commonest;
    this.#held = undefined;
    clearTimeout(timer);
    const remedy = remedyFor(advice);
    if (flags.quiet && (remedy === undefined || faults.count === 1)) return;
    const reason =
      remedy ??
      `${withFlags(note.message, process.argv.slice(2))}${advice === "" ? "; see --format and --column" : ""}`;
    if (faults.count === 1) this.note(note);
    else this.line(`${placeOf(note)}: ${note.code}: none of the ${faults.count} rows is valid: ${reason}`);
  }

  #skip(note: Note): void {
    this.#skipped ??= { first: note, count: 0 };
    this.#skipped.count++;
  }

  /** The callbacks through which a job sends its notes and progress to this reporter. */
  hooks(flags: Flags): {
    onNote(note: Note): void;
    onFault(note: Note, row: Row): void;
    onValid(file: string): void;
    onProgress(progress: Progress): Promise<void>;
    beforeWrite(): void;
  } {
    return {
      onNote: (note) => (flags.quiet && note.code === "skipped" ? this.#skip(note) : this.note(note)),
      onFault: (note, row) => this.#fault(note, row, flags),
      onValid: (file) => this.#release(file),
      onProgress: async (progress) => {
        await this.flush();
        this.#progress.show(progress);
      },
      beforeWrite: () => this.#progress.hide(),
    };
  }

  /** Writes the pending notes and waits until stderr has taken them, so that they cannot pile up in memory. */
  async flush(): Promise<void> {
    const notes = this.#notes;
    if (notes === "") return;
    this.#notes = "";
    this.#progress.hide();
    // If stderr is closed, the job should still finish. The listener that Node adds for worker threads would throw.
    process.stderr.off("error", ignore).on("error", ignore);
    await new Promise((done) => process.stderr.write(notes, done));
  }

  /** Writes the closing counts. A job that failed has not read every row, so it never says that none is valid. */
  async close(hasFailed = false): Promise<void> {
    if (hasFailed && this.#held !== undefined) this.#release(this.#held.faults.file);
    this.#endFile();
    if (this.#skipped !== undefined) {
      const { first, count } = this.#skipped;
      this.note(count === 1 ? first : { ...first, message: `${first.message} (and ${count - 1} more like this)` });
      this.#skipped = undefined;
    }
    for (const [code, count] of this.#told)
      if (count > MAX_SHOWN)
        this.line(`${plural(count - MAX_SHOWN, `more ${code} note`)}; for all, send stderr to a file`);
    this.#told.clear();
    const counts = [...this.#counts].sort(([, a], [, b]) => b - a);
    const total = counts.reduce((sum, [, count]) => sum + count, 0);
    if (total > 0)
      this.line(`${plural(total, "invalid row")}: ${counts.map(([code, count]) => `${count} ${code}`).join(", ")}`);
    this.#counts.clear();
    this.#progress.hide();
    await this.flush();
  }
}

export const reporter = new Reporter();
