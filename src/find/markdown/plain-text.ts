import { decodeReferences } from "./escapes.js";
import type { Inline } from "./inlines.js";
import type { Span } from "./link-syntax.js";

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
    default:
      return "";
  }
}

/** The text that a span shows, with white space collapsed. `first` is the index of its first inline. */
export function plainText(text: string, inlines: readonly Inline[], first: number, { start, end }: Span): string {
  let [shown, done] = ["", start];
  for (let index = first; ; index++) {
    const inline = inlines[index];
    if (inline === undefined || inline.start >= end) break;
    if (inline.start < done) continue;
    const imageEnd = inline.kind === "bracket" && inline.isImage ? inline.closed?.end : undefined;
    shown += text.slice(done, inline.start) + (imageEnd === undefined ? shownText(text, inline) : "");
    done = imageEnd ?? inline.end;
  }
  return (shown + text.slice(done, end)).replace(/[\t\n\f\r ]+/g, " ").trim();
}
