import { MAX_MARKED_LENGTH } from "./markup.js";
import { linkBracket, linkTerm } from "./properties.js";

// UTS #58 takes every opening bracket into a link. One that starts a remark or a label belongs to the sentence.

/** Whether the bracket at `opener` closes soon after `end`, on the same line. */
function closesAfter(text: string, opener: number, end: number): boolean {
  for (const character of text.slice(end, end + MAX_MARKED_LENGTH)) {
    if (character === "\n" || character === "\r" || character === text[opener]) return false;
    if (linkTerm(character) === "close" && linkBracket(character) === text[opener]) return true;
  }
  return false;
}

/** Whether a path ends in square brackets that start no segment, as AsciiDoc's label and a footnote's number do. */
export function endsInLabel(rest: string): boolean {
  const opener = rest.endsWith("]") && !rest.includes("?") ? rest.lastIndexOf("[") : -1;
  return opener > 0 && !"/@]".includes(rest.charAt(opener - 1));
}

const OPEN_LABEL = /\[\w{1,64}\/[\w/]{1,64}$/;
const FOOTNOTES = /(?<![/\]])(?:\[\d{1,3}\]){2,8}$/;

/** Where a remark or a label starts, between the start of a link's path and the end of the link; or that end. */
export function remarkStart(text: string, start: number, end: number, opener: number | undefined): number {
  if (opener !== undefined && opener < end && closesAfter(text, opener, end))
    return text.startsWith("${", opener - 1) ? opener - 1 : opener;
  const rest = text.slice(start, end);
  // A slash in a label, as in "[CI/CD]", has left its closing bracket outside.
  const labelled = text[end] === "]" && OPEN_LABEL.test(rest) ? `${rest}]` : rest;
  if (endsInLabel(labelled)) return start + rest.lastIndexOf("[");
  return rest.endsWith("]") && !rest.includes("?") ? end - (FOOTNOTES.exec(rest)?.[0].length ?? 0) : end;
}
