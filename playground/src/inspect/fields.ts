import { parseScheme } from "urikit/schemes";
import { code, counted, definitions, element, pagedList, visible } from "../dom.js";

const isAbsent = (value: unknown): boolean =>
  value == null || (typeof value === "object" && !(value instanceof Uint8Array) && Object.keys(value).length === 0);

function shown(value: unknown): HTMLElement {
  if (value === "") return element("span", "faint", "empty");
  if (typeof value === "boolean") return element("span", "", value ? "yes" : "no");
  if (typeof value !== "object" || value === null) return code(String(value));
  if (value instanceof Uint8Array) return element("span", "", counted(value.length, "byte"));
  if (!Array.isArray(value)) return membersOf(value);
  return pagedList(value, (item) => [shown(item)]);
}

function membersOf(fields: object): HTMLElement {
  const members = Object.entries(fields).filter(([, value]) => !isAbsent(value));
  return definitions(members.map(([name, value]) => [visible(name), shown(value)]));
}

/** What the identifier's scheme makes of it. */
export function fieldsOf(input: string): HTMLElement {
  return membersOf({ ...parseScheme(input), written: null });
}
