import { decodeReferences } from "./escapes.js";
import type { Inline } from "./inlines.js";
import type { Span } from "./link-syntax.js";
import { attributeOf } from "./raw-html.js";

function shownByTag(tag: string): string {
  if (/^<br[\s/>]/i.test(tag)) return " ";
  const alt = /^<img\s/i.test(tag) ? attributeOf(tag, "alt") : undefined;
  return alt ? ` ${decodeReferences(alt)} ` : "";
}

function shownText(text: string, inline: Inline): string {
  switch (inline.kind) {
    case "character":
      return inline.value;
    case "delimiters":
      return inline.run.mark.repeat(inline.run.unpaired);
    case "code": {
      // CommonMark §6.1: a space at both ends is padding.
      const code = text.slice(inline.content.start, inline.content.end);
      return /^\s/.test(code) && /\s/.test(code.slice(-1)) ? code.trim() || " " : code;
    }
    case "uri-autolink":
    case "email-autolink":
      return decodeReferences(text.slice(inline.start + 1, inline.end - 1));
    case "bracket":
      return inline.closed?.destination ? "" : text.slice(inline.start, inline.end);
    case "html":
      return shownByTag(text.slice(inline.start, inline.end));
    default:
      return "";
  }
}

/**
 * The text that a span shows, as `findHtmlLinks` gives an anchor's: with the descriptions of images, and with white
 * space collapsed. `first` is the index of the span's first inline.
 */
export function plainText(text: string, inlines: readonly Inline[], first: number, { start, end }: Span): string {
  let [shown, done] = ["", start];
  const replace = (span: Span, value: string): void => {
    if (span.start < done) return;
    shown += text.slice(done, span.start) + value;
    done = span.end;
  };
  /** What follows the description of each image that is open, the innermost last. */
  const imageEnds: Span[] = [];
  for (let index = first; ; index++) {
    const inline = inlines[index];
    const next = Math.min(inline?.start ?? end, end);
    for (let last = imageEnds.at(-1); last !== undefined && last.start <= next; last = imageEnds.at(-1)) {
      replace(last, " ");
      imageEnds.pop();
    }
    if (inline === undefined || next === end) break;
    const image = inline.kind === "bracket" && inline.isImage ? inline.closed : undefined;
    if (image !== undefined) imageEnds.push({ start: image.textEnd, end: image.end });
    replace(inline, image === undefined ? shownText(text, inline) : " ");
  }
  return (shown + text.slice(done, end)).replace(/[\t\n\f\r ]+/g, " ").trim();
}
