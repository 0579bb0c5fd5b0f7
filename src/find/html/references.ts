import { lowerAscii } from "../../syntax/core/text.js";
import { urlsInCss } from "../css/urls.js";
import type { Decoded } from "../values/decoded.js";
import { CollapsedText, MAX_LABEL_LENGTH } from "./anchor-text.js";
import { finderOf, type Span } from "./attributes.js";

/** A link as the page has it, not yet resolved. */
export interface Reference {
  /** As written, entities and all. */
  readonly text: string;
  readonly start: number;
  readonly end: number;
  readonly decoded: string;
  readonly element: string;
  readonly attribute: string;
  readonly rel?: string | null;
  /** The text of an `a` element. It grows until the element ends. */
  readonly anchor?: CollapsedText | undefined;
}

function relOf(attributes: ReadonlyMap<string, Decoded>): string | null {
  const value = attributes.get("rel");
  if (value === undefined) return null;
  const tokens = new CollapsedText();
  tokens.add(value.text);
  return lowerAscii(tokens.text);
}

/** The references in one attribute of a tag, or undefined if it is no link attribute. */
export function referencesOfAttribute(
  name: string,
  attributes: ReadonlyMap<string, Decoded>,
  attribute: string,
  anchor: CollapsedText | undefined,
): Iterable<Reference> | undefined {
  const value = attributes.get(attribute);
  const find = finderOf(name, attribute, attributes.get("http-equiv")?.text);
  if (value === undefined || find === undefined) return undefined;
  const element = name.slice(0, MAX_LABEL_LENGTH);
  return referencesAt(value, find(value.text), { element, attribute, rel: relOf(attributes), anchor });
}

/** The references in the text of a `style` element. */
export function referencesOfStyle(css: Decoded, isCut = false): Iterable<Reference> {
  return referencesAt(css, urlsInCss(css.text, isCut), { element: "style", attribute: "" });
}

function* referencesAt(
  value: Decoded,
  spans: Iterable<Span>,
  { element, attribute, rel = null, anchor }: Pick<Reference, "element" | "attribute" | "rel" | "anchor">,
): Generator<Reference> {
  for (const { start: from, end: to, url } of spans) {
    const { text, start, end } = value.source(from, to);
    yield { text, start, end, decoded: url ?? value.text.slice(from, to), element, attribute, rel, anchor };
  }
}
