import { errorIn } from "../../syntax/core/error.js";
import { escapeByte } from "../../syntax/percent/escape.js";
import type { Hazard, Reader } from "./scheme.js";
import { refuseValue } from "./write.js";

/** RFC 1738 §6: a decoded line break would end one command or header, and start another. A NUL ends a C string. */
export function breakIn(name: string, value: unknown): Hazard | undefined {
  if (typeof value === "string") {
    const character = /[\0\r\n]/.exec(value)?.[0];
    return character === undefined ? undefined : { name, character };
  }
  for (const item of typeof value === "object" && value !== null ? Object.values(value) : []) {
    const hazard = breakIn(name, item);
    if (hazard !== undefined) return hazard;
  }
  return undefined;
}

/** Throws if a client could not send the fields as they are. `text` is what they were read from, if they were. */
export function refuseHazard<Fields extends object, Input>(
  { sent = [], hazard: ownHazard }: Reader<Fields, Input>,
  fields: Fields | (Input & object),
  text?: string,
): void {
  const hazard =
    sent.map((name) => breakIn(name, Reflect.get(fields, name))).find(Boolean) ?? ownHazard?.(fields, text);
  if (hazard === undefined) return;
  const { name, character, from = 0 } = hazard;
  const reason = `cannot hold ${character === "\0" ? "a NUL" : character < " " ? "a line break" : `"${character}"`}`;
  if (text === undefined) refuseValue(name, reason);
  const escaped = escapeByte(character.charCodeAt(0));
  const found = [escaped, escaped.toLowerCase(), character]
    .map((spelling) => ({ start: text.indexOf(spelling, from), length: spelling.length }))
    .filter(({ start }) => start >= 0)
    .sort((a, b) => a.start - b.start);
  const { start, length } = found[0] ?? { start: 0, length: text.length };
  throw errorIn(text, "field-unsafe", `the field "${name}" ${reason}`, start, start + length);
}
