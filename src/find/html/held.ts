import type { Uri } from "../../syntax/uri/uri.js";
import type { Place } from "../links/locator.js";
import type { DocumentFault, DocumentLink } from "../values/stream.js";
import { type HtmlOptions, linkOf } from "./find.js";
import type { Reference } from "./references.js";

// Links wait for a `base` that may still come, and for the end of their anchor's text, but only so long.
const MAX_HELD_LINKS = 10_000;
const MAX_HELD_DISTANCE = 16 * 1024 * 1024;

/** Every relative link repeats the base, so a long one would make the output grow as the square of the input. */
export const MAX_BASE_LENGTH = 4096;

/** The links of one attribute or style sheet are held together, at some 400 bytes each. */
export const MAX_LINKS_IN_VALUE = 100_000;

export const TOO_MANY_LINKS: DocumentFault = {
  code: "too-large",
  message: `too-long: an attribute or a style sheet has over ${MAX_LINKS_IN_VALUE} links`,
};

export const BASE_TOO_LONG: DocumentFault = {
  code: "too-large",
  message: `too-long: a base has over ${MAX_BASE_LENGTH} characters`,
};

export const BASE_TOO_LATE: DocumentFault = {
  code: "too-large",
  message: "a <base> comes too late for the links that are already out; give its URL with `base`",
};

export interface Held {
  readonly place: Place;
  readonly start: number;
  readonly reference?: Reference;
}

/** Takes the links that need wait no longer from the start of a queue. `offset` is how far the document is read. */
export function release<H extends Held>(queue: H[], offset: number, awaitsBase: boolean): H[] {
  const first = queue.findIndex(
    ({ start, reference }, index) =>
      (awaitsBase || reference?.anchor?.isFinal === false) &&
      queue.length - index <= MAX_HELD_LINKS &&
      offset - start <= MAX_HELD_DISTANCE,
  );
  return queue.splice(0, first < 0 ? queue.length : first);
}

/** Whether a base that has just been found would have changed links that are out. */
export const isAnother = (base: Uri | undefined, used: Uri | undefined): boolean => base?.href !== used?.href;

/** The link for a reference, or none for a script. */
export function placedLink(
  reference: Reference,
  { line, column }: Place,
  options: HtmlOptions,
): DocumentLink | undefined {
  const link = linkOf(reference, options);
  if (link === undefined) return undefined;
  const { text, href, element, attribute, rel, anchorText } = link;
  return { line, column, text, href, element, attribute, rel, anchorText };
}
