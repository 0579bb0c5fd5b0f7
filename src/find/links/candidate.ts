/** The text being searched, and how far it has been dealt with. */
export interface Search {
  readonly text: string;
  readonly isTailored: boolean;
  /** The caller's own schemes, in lower case and the longest first. */
  readonly schemes: readonly string[];
  /** Nothing before this can be part of another link. */
  floor: number;
}

/** A stretch that has the look of a link. Without an `href` it is none, and nothing inside it is either. */
export interface Candidate {
  /** The option that asks for it. None asks for the names of files. */
  readonly kind: "urls" | "domains" | "emails" | "ips" | "schemes" | "files";
  readonly start: number;
  readonly end: number;
  readonly href: string | undefined;
  /** Where its label ends, if one follows. A label may look like a link, and is none. */
  readonly labelEnd?: number;
}

export function passOver(end: number): Candidate {
  return { kind: "urls", start: end, end, href: undefined };
}

/** Whether a sticky pattern matches at `index`. It may only look behind, or ahead. */
export function isAt(pattern: RegExp, text: string, index: number): boolean {
  pattern.lastIndex = index;
  return pattern.test(text);
}
