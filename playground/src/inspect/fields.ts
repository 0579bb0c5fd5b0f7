import { check, fix, tryParse, UriError } from "urikit";
import { parseScheme } from "urikit/schemes";
import {
  abridged,
  type Child,
  code,
  counted,
  definitions,
  element,
  named,
  pagedList,
  remark,
  visible,
} from "../dom.js";
import { orReason } from "./forms.js";

/** A field may be a whole letter. */
const MAX_SHOWN_LENGTH = 5000;
const MAX_LEFT_OUT = 20;

const isAbsent = (value: unknown): boolean =>
  value == null || (typeof value === "object" && !(value instanceof Uint8Array) && Object.keys(value).length === 0);

/** Each line break is marked too, since one at the end would not show. */
function linesOf(text: string): Child[] {
  return text.split(/\r?\n/).flatMap((line, index) => [index > 0 && element("span", "break", "\n"), named(line)]);
}

function shown(value: unknown): HTMLElement {
  if (value === "") return element("span", "faint", "empty");
  if (typeof value === "boolean") return element("span", "", value ? "yes" : "no");
  if (typeof value !== "object" || value === null) return abridged(String(value), MAX_SHOWN_LENGTH, linesOf);
  if (value instanceof Uint8Array) return element("span", "", counted(value.length, "byte"));
  if (!Array.isArray(value)) return membersOf(value);
  return pagedList(value, (item) => [Array.isArray(item) ? pairOf(item) : shown(item)]);
}

function pairOf([name, value]: unknown[]): HTMLElement {
  return element("span", "", shown(name), element("span", "faint", " = "), shown(value));
}

function membersOf(fields: object): HTMLElement {
  const members = Object.entries(fields).filter(([, value]) => !isAbsent(value));
  return definitions(members.map(([name, value]) => [visible(name), shown(value)]));
}

function errorIn(text: string): UriError | undefined {
  try {
    parseScheme(text);
    return undefined;
  } catch (error) {
    if (error instanceof UriError) return error;
    throw error;
  }
}

/** The parameter or the recipient that an error is in. Without any other part, the rest would mean something else. */
function itemAround(text: string, { start, end }: UriError): [from: number, to: number] | undefined {
  const query = text.indexOf("?") + 1;
  if (query === 0 || start < query) return /^mailto:/i.test(text) && start < end ? [start, end] : undefined;
  const from = Math.max(query, text.lastIndexOf("&", start - 1) + 1);
  const length = text.slice(from).search(/[&#]|$/);
  return length > 0 ? [from, from + length] : undefined;
}

/** The fields that can be read, and a remark on each part that cannot. */
function readable(text: string, leftOut: HTMLElement[] = []): HTMLElement {
  const error = leftOut.length < MAX_LEFT_OUT ? errorIn(text) : undefined;
  const item = error && itemAround(text, error);
  if (error === undefined || item === undefined)
    return element("div", "fields", membersOf({ ...parseScheme(text), written: null }), ...leftOut);
  const [from, to] = item;
  const reason = remark("Left out: ", code(text.slice(from, to)), `, since ${visible(error.message)}.`);
  return readable(text.slice(0, from) + text.slice(to), [...leftOut, reason]);
}

/** The URL Standard would damage schemes such as gopher, so only the web's own are read as it has written them. */
function webUrlOf(text: string): string | undefined {
  const href = tryParse(text)?.href;
  return href !== undefined && /^(?:https?|wss?|file|ftp):/.test(href) ? href : undefined;
}

/** The warning that a `#` has cut the fields short. The chosen standard gives none if it finds the input invalid. */
function cutOffIn(text: string): Child {
  const problem = check(text).find((found) => found.code === "field-irregular" && text[found.start] === "#");
  if (problem === undefined) return undefined;
  return element(
    "p",
    "caution",
    "The “#” cuts off ",
    code(text.slice(problem.start)),
    ". If that is meant as text, write “%23”.",
  );
}

/** What the identifier's scheme makes of it. */
export function fieldsOf(input: string): Child[] {
  const asGiven = webUrlOf(input) ?? input;
  const fixed = errorIn(asGiven) === undefined ? asGiven : fix(asGiven, { standard: "rfc3987" });
  const webUrl = webUrlOf(fixed);
  const text = webUrl ?? fixed;
  const how = webUrl === undefined ? "By the scheme's own specification" : "As browsers read it";
  return [
    remark(`${how}, whichever standard is chosen.`),
    fixed !== asGiven && remark("It cannot be read as it is, so it is read here as if it were fixed."),
    orReason(() => readable(text)),
    cutOffIn(text),
  ];
}
