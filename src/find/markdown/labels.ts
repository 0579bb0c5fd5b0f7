import { anchor, type Rendering } from "./found.js";

/** The labels of a document so far. A definition is rendered as its first use is, whichever of them comes first. */
export class Labels {
  readonly #defined = new Set<string>();
  readonly #used = new Set<string>();
  /** For a label that has only a use or only a definition: the rendering that waits for the other. */
  readonly #waiting = new Map<string, Rendering>();

  isDefined(label: string): boolean {
    return this.#defined.has(label);
  }

  isUsed(label: string): boolean {
    return this.#used.has(label);
  }

  /** The definition's rendering, which a later use fills in. CommonMark §4.7: a second definition is never used. */
  define(label: string): Rendering {
    if (this.isDefined(label)) return anchor(null);
    const rendering = this.#waiting.get(label) ?? anchor(null);
    this.#defined.add(label);
    if (!this.#waiting.delete(label)) this.#waiting.set(label, rendering);
    return rendering;
  }

  use(label: string, render: () => Rendering): void {
    if (this.isUsed(label)) return;
    const rendering = Object.assign(this.#waiting.get(label) ?? {}, render());
    this.#used.add(label);
    if (!this.#waiting.delete(label)) this.#waiting.set(label, rendering);
  }
}
