import { matchEnd } from "../../syntax/core/text.js";

// JSON.parse says where a fault is only for some faults and on some engines, and never where a value is.

const SPACE = /[ \t\r\n]*/y;
const LITERAL = /true|false|null|-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?/y;
const STRING_PIECE = /[^"\\\0-\x1F]+|\\["\\/bfnrt]|\\u[\dA-Fa-f]{4}/y;

/** Where a string that starts here ends, with its last quote; or where it stops being one. */
function stringEnd(text: string, start: number): { end: number; isWhole: boolean } {
  let end = start + 1;
  for (let last = start; end > last; end = matchEnd(STRING_PIECE, text, end)) last = end;
  return text[end] === '"' ? { end: end + 1, isWhole: true } : { end, isWhole: false };
}

/** Walks the grammar of RFC 8259, and tells `visit` of each value. Gives the offset at which the text stops being JSON. */
function walk(text: string, visit: (path: readonly (string | number)[], offset: number) => void): number {
  const path: (string | number)[] = [];
  let wanted: "value" | "name" | "colon" | "comma" = "value";
  for (let [at, mayClose] = [0, false]; ; ) {
    at = matchEnd(SPACE, text, at);
    const [character, last] = [text[at], path.at(-1)];
    const closes =
      (mayClose || wanted === "comma") && last !== undefined && character === (typeof last === "number" ? "]" : "}");
    let end = at + 1;
    mayClose = false;
    if (closes) {
      path.pop();
      wanted = "comma";
    } else if (wanted === "comma" || wanted === "colon") {
      if (last === undefined || character !== (wanted === "comma" ? "," : ":")) return at;
      if (typeof last === "number") path[path.length - 1] = last + 1;
      wanted = wanted === "comma" && typeof last === "string" ? "name" : "value";
    } else if (character === '"') {
      const string = stringEnd(text, at);
      if (!string.isWhole) return string.end;
      end = string.end;
      if (wanted === "name") path[path.length - 1] = JSON.parse(text.slice(at, end));
      else visit(path, at);
      wanted = wanted === "name" ? "colon" : "comma";
    } else if (wanted === "name") {
      return at;
    } else {
      visit(path, at);
      mayClose = character === "[" || character === "{";
      if (mayClose) path.push(character === "[" ? 0 : "");
      else end = matchEnd(LITERAL, text, at);
      if (end === at) return at;
      wanted = character === "{" ? "name" : mayClose ? "value" : "comma";
    }
    at = end;
  }
}

function lineAndColumn(text: string, offset: number): string {
  const lines = text.slice(0, offset).split(/\r\n?|\n/);
  return `${lines.length}:${(lines.at(-1) as string).length + 1}`;
}

/** Where the value at a path stands, or else the nearest one that would hold it. */
export function placeOfValue(text: string, wanted: readonly (string | number)[]): string {
  let found = 0;
  walk(text, (path, offset) => {
    if (path.length <= wanted.length && path.every((step, index) => step === wanted[index])) found = offset;
  });
  return lineAndColumn(text, found);
}

/** Where and why a text is not JSON. */
export function syntaxFaultIn(text: string): string {
  const offset = walk(text, () => {});
  const [character, before] = [text[offset], text.slice(0, offset).trimEnd().at(-1)];
  let cause = `${JSON.stringify(character)} cannot stand here`;
  if (character === undefined) cause = before === undefined ? "it is empty" : "it is cut off";
  else if (before === "," && "]}".includes(character)) cause = "no comma may follow the last item";
  else if ("/#".includes(character)) cause = "it has no comments";
  else if ("'“”‘’".includes(character)) cause = "it needs straight double quotes";
  return `${lineAndColumn(text, offset)}: this is not JSON: ${cause}`;
}
