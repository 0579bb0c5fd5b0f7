// Says which thread may take which block through which stage. Blocks are numbered as they are read, and block N lies in
// slot N modulo the count of slots. A slot is free again once its block has been delivered.
import { PARTITIONS } from "../lists/block-layout.js";
import type { Turns } from "../lists/pipeline.js";

export const READ = 0;
export const KEY = 1;
export const GROUP = 2;
export const WRITE = 3;
/** The main thread runs the program's callbacks for the block, and writes its lines if no other thread could. */
export const DELIVER = 4;
const STAGES = 5;

/** Every stage starts its blocks in order. Only KEY and GROUP may start a block before the previous block is done. */
const overlaps = (stage: number): boolean => stage === KEY || stage === GROUP;

// The shared counters.
/** This counter grows whenever there may be new work, so an idle thread sleeps until it changes. */
const CHANGES = 0;
/** No block has this number or a later one. It is 0 once the work has been aborted. */
const END = 1;
/** For each stage, the block that it takes next. */
const NEXT = 2;
/** For each partition of the table, the block whose turn it is. */
const TURNS = 16;
/** For each slot, which block is waiting in it for which stage; or `TAKEN`. */
const STATES = TURNS + PARTITIONS;
const TAKEN = -1;
const NO_END = 2 ** 31 - 1;

/**
 * A thread spins this often before it sleeps, since a partition is held for only about ten microseconds, which is less
 * than sleeping and waking take.
 */
const SPINS = 2000;

/** Thrown by a thread that was waiting for its turn when another thread failed. */
export const ABORTED = new Error("another thread has failed");

const stateOf = (number: number, stage: number): number => (STAGES * number + stage) % NO_END;

export class Ring {
  readonly counters: Int32Array;
  readonly #slots: number;
  /** Called whenever this thread changes the ring. */
  onChange: (() => void) | undefined;

  static create(slots: number): Ring {
    const counters = new Int32Array(new SharedArrayBuffer(4 * (STATES + slots)));
    counters[END] = NO_END;
    for (let slot = 0; slot < slots; slot++) counters[STATES + slot] = stateOf(slot, READ);
    return new Ring(counters);
  }

  constructor(counters: Int32Array) {
    this.counters = counters;
    this.#slots = counters.length - STATES;
  }

  get changes(): number {
    return Atomics.load(this.counters, CHANGES);
  }

  get isOver(): boolean {
    return Atomics.load(this.counters, NEXT + DELIVER) >= Atomics.load(this.counters, END);
  }

  get isAborted(): boolean {
    return Atomics.load(this.counters, END) === 0;
  }

  slotOf(number: number): number {
    return number % this.#slots;
  }

  /** The number of the block that is next for a stage, if it is ready and this thread has won it. */
  take(stage: number): number | undefined {
    const { counters } = this;
    const number = Atomics.load(counters, NEXT + stage);
    if (number >= Atomics.load(counters, END)) return undefined;
    const ready = stateOf(number, stage);
    if (Atomics.compareExchange(counters, STATES + this.slotOf(number), ready, TAKEN) !== ready) return undefined;
    if (overlaps(stage)) {
      Atomics.store(counters, NEXT + stage, number + 1);
      this.#announce();
    }
    return number;
  }

  /** Passes a block on to its next stage. */
  finish(stage: number, number: number): void {
    const state = stage === DELIVER ? stateOf(number + this.#slots, READ) : stateOf(number, stage + 1);
    Atomics.store(this.counters, STATES + this.slotOf(number), state);
    if (!overlaps(stage)) Atomics.store(this.counters, NEXT + stage, number + 1);
    this.#announce();
  }

  /** Marks a block as the last. Only the thread that is reading that block may call this. */
  endWith(number: number): void {
    Atomics.compareExchange(this.counters, END, NO_END, number + 1);
  }

  abort(): void {
    Atomics.store(this.counters, END, 0);
    this.#announce();
  }

  /** Blocks this thread until `changes` differs from `seen`. */
  wait(seen: number): void {
    Atomics.wait(this.counters, CHANGES, seen);
  }

  /** Like `wait`, but without blocking the thread. The wait does not keep the process alive. */
  async waitAsync(seen: number): Promise<void> {
    await Atomics.waitAsync(this.counters, CHANGES, seen).value;
  }

  turnsOf(number: number): Turns {
    const { counters } = this;
    return {
      take: (partition) => {
        for (let spins = 0; ; spins++) {
          const turn = Atomics.load(counters, TURNS + partition);
          if (turn === number) return;
          if (spins < SPINS) continue;
          if (this.isAborted) throw ABORTED;
          Atomics.wait(counters, TURNS + partition, turn, 100);
        }
      },
      pass(partition) {
        Atomics.store(counters, TURNS + partition, number + 1);
        Atomics.notify(counters, TURNS + partition);
      },
    };
  }

  #announce(): void {
    Atomics.add(this.counters, CHANGES, 1);
    Atomics.notify(this.counters, CHANGES);
    this.onChange?.();
  }
}
