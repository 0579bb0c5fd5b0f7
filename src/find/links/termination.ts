import { matchEnd } from "../../syntax/core/text.js";
import { linkBracket, linkTerm } from "./properties.js";
import { endsAsciiPath } from "./unspaced.js";

// UTS #58 bounds the stack, so that a run of openers costs nothing.
const MAX_OPEN_BRACKETS = 125;
// Within each part, brackets do not pair across these.
const SEPARATORS = { path: "/", query: "=&", fragment: "", directive: "&," };
// What is included whatever the state, and changes none of it.
const PLAIN = /[\w%+@$^\\-]*/y;

export interface Tailoring {
  /** Whether text without spaces runs into the link's start. */
  readonly textRanIn: boolean;
}

/** The termination algorithm of UTS #58, a character at a time, so that finding and formatting cannot drift apart. */
export class Termination {
  #part: keyof typeof SEPARATORS = "path";
  #open: string[] = [];
  /** Set only while the path is all ASCII. */
  #tailoring: Tailoring | undefined;

  constructor(tailoring: Tailoring | undefined) {
    this.#tailoring = tailoring;
  }

  /** `character` is at `index`. A soft one belongs to the link only if something is included after it. */
  next(character: string, text: string, index: number): "include" | "soft" | "stop" {
    const isAscii = character < "\x80";
    if (this.#tailoring && !isAscii && endsAsciiPath(character, text.charAt(index - 1), this.#tailoring.textRanIn))
      return "stop";
    const term = linkTerm(character);
    if (term === "hard" || (term === "open" && this.#open.length === MAX_OPEN_BRACKETS)) return "stop";
    if (term === "close" && this.#open.at(-1) !== linkBracket(character)) return "stop";

    if (!isAscii) this.#tailoring = undefined;
    if (term === "open") this.#open.push(character);
    else if (term === "close") this.#open.pop();
    else if (this.#entersPart(character, text, index) || SEPARATORS[this.#part].includes(character))
      this.#open.length = 0;
    return term === "soft" ? "soft" : "include";
  }

  #entersPart(character: string, text: string, index: number): boolean {
    const isInFragment = this.#part === "fragment" || this.#part === "directive";
    if (character === "?" && this.#part === "path") this.#part = "query";
    else if (character === "#" && !isInFragment) this.#part = "fragment";
    else if (isInFragment && text.startsWith(":~:", index)) this.#part = "directive";
    else return false;
    return true;
  }
}

/** What the text around a link says of its end. */
export interface Surroundings {
  isClosedAt(index: number): boolean;
  /** Punctuation just before this character belongs to the link. */
  readonly terminator: string | undefined;
}

/** Where a link ends whose path, query or fragment starts at `start`. */
export function linkEnd(text: string, start: number, tailoring?: Tailoring, around?: Surroundings): number {
  const termination = new Termination(tailoring);
  let lastSafe = start;
  for (let index = start; ; ) {
    const plainEnd = matchEnd(PLAIN, text, index);
    if (plainEnd > index) lastSafe = index = plainEnd;
    if (index >= text.length || around?.isClosedAt(index)) return lastSafe;
    const character = String.fromCodePoint(text.codePointAt(index) ?? 0);
    const verdict = termination.next(character, text, index);
    if (verdict === "stop") return character === around?.terminator ? index : lastSafe;
    index += character.length;
    if (verdict === "include") lastSafe = index;
  }
}
