import { matchEnd } from "../../syntax/core/text.js";

const TAG_NAME = /[^\t\n\f\r />]*/y;
const BEFORE_NAME = /[\t\n\f\r /]*/y;
const ATTRIBUTE_NAME = /[^\t\n\f\r />=]*/y;
const SPACES = /[\t\n\f\r ]*/y;
const UNQUOTED = /[^\t\n\f\r >]*/y;

export interface TagSyntax {
  /** As written. */
  readonly name: string;
  readonly isSelfClosing: boolean;
  /** The index after its ">". */
  readonly end: number;
}

/**
 * Reads the tag whose name starts at `from`, by HTML §13.2.5.8 and §13.2.5.32 to §13.2.5.40, which also read every tag
 * of XML rightly. It is undefined if the text ends first. `onAttribute` gets the span of each value.
 */
export function readTag(
  text: string,
  from: number,
  onAttribute?: (name: string, start: number, end: number) => void,
): TagSyntax | undefined {
  const nameEnd = matchEnd(TAG_NAME, text, from);
  for (let index = nameEnd; ; ) {
    const next = matchEnd(BEFORE_NAME, text, index);
    if (next >= text.length) return undefined;
    if (text[next] === ">")
      return { name: text.slice(from, nameEnd), isSelfClosing: next > index && text[next - 1] === "/", end: next + 1 };
    // The first character belongs to the name even if it is "=".
    index = matchEnd(ATTRIBUTE_NAME, text, next + 1);
    const name = text.slice(next, index);
    const equals = matchEnd(SPACES, text, index);
    if (text[equals] !== "=") {
      onAttribute?.(name, index, index);
      continue;
    }
    const start = matchEnd(SPACES, text, equals + 1);
    const quote = text[start];
    const isQuoted = quote === '"' || quote === "'";
    const end = isQuoted ? text.indexOf(quote, start + 1) : matchEnd(UNQUOTED, text, start);
    if (end < 0) return undefined;
    onAttribute?.(name, start + Number(isQuoted), end);
    index = end + Number(isQuoted);
  }
}
