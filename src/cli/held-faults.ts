import type { Note } from "../lists/list.js";

/** Notes beyond this many are counted but not stored, to bound memory. */
const MAX_HELD = 10_000;

/**
 * Holds back the notes on a file's invalid rows until a valid row is seen. If no row is valid, the cause is probably
 * a wrong column or format, and one message replaces all the notes.
 */
export class HeldFaults {
  readonly file: string;
  readonly notes: Note[] = [];
  count = 0;
  /** For each kind of fault, its first note, its advice, and how many rows have it. */
  readonly #kinds = new Map<string, { note: Note; advice: string; count: number }>();

  constructor(file: string) {
    this.file = file;
  }

  /** The note's message ends with the advice, which may be empty. */
  add(note: Note, advice: string): void {
    if (this.count++ < MAX_HELD) this.notes.push(note);
    const kind = this.#kinds.get(note.code + advice) ?? { note, advice, count: 0 };
    this.#kinds.set(note.code + advice, kind);
    kind.count++;
  }

  /** The first note of the most common kind, with its advice. */
  get commonest(): { note: Note; advice: string } {
    return [...this.#kinds.values()].reduce((best, kind) => (kind.count > best.count ? kind : best));
  }
}
