import { NO_GROUP } from "../block-layout.js";
import { decode, encode } from "../bytes.js";
import { KeySet } from "../keys/key-set.js";
import { Numbers, Texts } from "../keys/stores.js";

/** One redirect, or one page's canonical link. */
export interface Redirect {
  readonly sourceKey: string;
  readonly targetKey: string;
  /** The target's key without its fragment, which a client does not send to the server. */
  readonly requestKey: string;
  /** The target as the map spells it, and resolved. */
  readonly written: string;
  readonly absolute: string;
  /**
   * The target is another spelling of the source's key, as /a/ is of /a if a rule drops the slash. This is not a loop.
   */
  readonly staysInKey: boolean;
}

/**
 * The end of a chain: the number of its `last` redirect and the count of `hops`, or the problem that prevents an end.
 */
export type Ending = { readonly last: number; readonly hops: number } | { readonly problem: "loop" | "conflict" };

// Special values in `#lasts`, which otherwise holds the number of a chain's last redirect plus one.
const UNKNOWN = 0;
const LOOP = -1;
const CONFLICT = -2;

/** Redirects between keys, outside the JavaScript heap. They are numbered as they are added. */
export class RedirectGraph {
  size = 0;
  readonly #keys = new KeySet();
  /** For each key: its first redirect plus one, and whether another leads elsewhere. */
  readonly #outgoing = new Numbers();
  readonly #conflicts = new Numbers();
  // For each redirect.
  readonly #sources = new Numbers();
  readonly #targets = new Numbers();
  readonly #requests = new Numbers();
  readonly #written = new Texts();
  readonly #absolute = new Texts();
  readonly #lasts = new Numbers();
  readonly #hops = new Numbers();

  add({ sourceKey, targetKey, requestKey, written, absolute, staysInKey }: Redirect): number {
    const number = this.size++;
    const source = this.#keys.groupOf(sourceKey);
    this.#sources.set(number, source);
    this.#targets.set(number, this.#keys.groupOf(targetKey));
    this.#requests.set(number, this.#keys.groupOf(requestKey));
    this.#written.set(number, encode(written));
    if (absolute !== written) this.#absolute.set(number, encode(absolute));
    if (staysInKey) return number;
    const first = this.#outgoing.get(source) - 1;
    if (first < 0) this.#outgoing.set(source, number + 1);
    else if (this.#targets.get(first) !== this.#targets.get(number)) this.#conflicts.set(source, 1);
    return number;
  }

  /** The number of the redirect from a key, or -1. */
  from(key: string): number {
    const source = this.#keys.groupOf(key, false);
    return source === NO_GROUP ? -1 : this.#outgoing.get(source) - 1;
  }

  targetOf(number: number): Pick<Redirect, "written" | "absolute"> {
    const written = decode(this.#written.get(number) as Uint8Array);
    const absolute = this.#absolute.get(number);
    return { written, absolute: absolute ? decode(absolute) : written };
  }

  /** Call this only after all redirects have been added. Each is followed once, however many chains it is part of. */
  endingOf(number: number): Ending {
    const path: number[] = [];
    let next = number;
    while (next >= 0 && this.#lasts.get(next) === UNKNOWN) {
      const isConflict = this.#conflicts.get(this.#sources.get(next)) === 1;
      // The redirect is marked as a loop for now, so that the walk reports a loop if it comes back here.
      this.#lasts.set(next, isConflict ? CONFLICT : LOOP);
      if (isConflict) break;
      path.push(next);
      next = (this.#outgoing.get(this.#targets.get(next)) || this.#outgoing.get(this.#requests.get(next))) - 1;
    }
    const last = next < 0 ? (path.at(-1) as number) + 1 : this.#lasts.get(next);
    const hopsAfter = next < 0 ? 0 : this.#hops.get(next);
    for (const [index, step] of path.entries()) {
      this.#lasts.set(step, last);
      this.#hops.set(step, hopsAfter + path.length - index);
    }
    if (last > 0) return { last: last - 1, hops: this.#hops.get(number) };
    return { problem: last === LOOP ? "loop" : "conflict" };
  }
}
