import type { Tailoring } from "./termination.js";
import { runsIn } from "./unspaced.js";

/** The text being searched, and how far it has been dealt with. */
export interface Search {
  readonly text: string;
  readonly isTailored: boolean;
  /** Nothing before this can be part of another link. */
  floor: number;
}

/** A stretch that has the look of a link. Without an `href` it is none, and nothing inside it is either. */
export interface Candidate {
  readonly kind: "urls" | "domains" | "emails";
  readonly start: number;
  readonly end: number;
  readonly href: string | undefined;
}

export function passOver(end: number): Candidate {
  return { kind: "urls", start: end, end, href: undefined };
}

export function tailoringAt({ text, isTailored }: Search, start: number): Tailoring | undefined {
  return isTailored ? { textRanIn: runsIn(text, start) } : undefined;
}
