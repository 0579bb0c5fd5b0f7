// Finds the identifier, or the parts of a request, in a line of JSON (RFC 8259). The whole line is checked, since a
// line that is not JSON is an invalid row. Each `pass` function skips one piece of JSON and gives where it ends, or 0
// to decline the line. No function runs past a line end.
import { HAS_PREFIX, JSON_PARTS, JSON_PATHS, PORT_PART, RECORD_OPTIONS, SECURE_PART, TEXT_BYTES } from "./addresses";
import {
  BACKSLASH,
  COLON,
  find,
  hexValue,
  isDigit,
  isEqual,
  isLetter,
  LOWER_CASE,
  lanesOf,
  nextText,
  OPEN_BRACE,
  OPEN_BRACKET,
  QUOTE,
  SLASH,
  SPACE,
} from "./bytes";
import { endOf, setPart, startOf } from "./request";

const COMMA: u8 = 0x2c;
const MINUS: u8 = 0x2d;
const MAX_DEPTH = 32;

/** Whether the string last passed had an escape. */
let hasEscape = false;
/** A bit for each part whose string has an escape. */
let escapedParts: u32 = 0;

export function passSpaces(at: usize): usize {
  while (load<u8>(at) === SPACE) at++;
  return at;
}

/** The value of the four hexadecimal digits at this address, or a number over 0xFFFF if there are fewer. */
function codeUnitAt(at: usize): u32 {
  let unit: u32 = 0;
  for (let index: usize = 0; index < 4; index++) {
    const digit = hexValue(load<u8>(at + index));
    if (digit > 15) return 0x10000;
    unit = 16 * unit + digit;
  }
  return unit;
}

function passEscape(at: usize): usize {
  const kind = load<u8>(at + 1);
  if (kind === 0x75) return codeUnitAt(at + 2) > 0xffff ? 0 : at + 6;
  const isControl = kind === 0x62 || kind === 0x66 || kind === 0x6e || kind === 0x72 || kind === 0x74;
  return isControl || kind === QUOTE || kind === BACKSLASH || kind === SLASH ? at + 2 : 0;
}

/** The quotes, backslashes and controls in a vector. */
function stopsAt(at: usize): v128 {
  const vector = v128.load(at);
  const controls = i8x16.eq(i8x16.min_u(vector, i8x16.splat(SPACE - 1)), vector);
  return v128.or(controls, v128.or(lanesOf(vector, QUOTE), lanesOf(vector, BACKSLASH)));
}

function passString(quote: usize): usize {
  hasEscape = false;
  let at = quote + 1;
  while (at !== 0) {
    const stops = i8x16.bitmask(stopsAt(at)) | (i8x16.bitmask(stopsAt(at + 16)) << 16);
    at += ctz(stops);
    if (stops === 0) continue;
    if (load<u8>(at) !== BACKSLASH) return load<u8>(at) === QUOTE ? at + 1 : 0;
    hasEscape = true;
    at = passEscape(at);
  }
  return 0;
}

function passDigits(start: usize): usize {
  let at = start;
  while (isDigit(load<u8>(at))) at++;
  return at > start ? at : 0;
}

function passNumber(start: usize): usize {
  const first = start + usize(load<u8>(start) === MINUS);
  let at = load<u8>(first) === 0x30 ? first + 1 : passDigits(first);
  if (at !== 0 && load<u8>(at) === 0x2e) at = passDigits(at + 1);
  if (at === 0 || (load<u8>(at) | LOWER_CASE) !== 0x65) return at;
  const sign = load<u8>(at + 1);
  return passDigits(at + 1 + usize(sign === MINUS || sign === 0x2b));
}

/** The name that the path of a part has at this depth. It is empty past the path's end. */
function nameAt(part: u32, depth: i32): usize {
  let name: usize = JSON_PATHS + TEXT_BYTES * part;
  for (let level = 0; level < depth; level++) name = nextText(name);
  return name;
}

/** Passes a member: a name, its colon and its value. If two members have the same name, the last one counts. */
function passMember(name: usize, parts: u32, depth: i32): usize {
  const nameEnd = load<u8>(name) === QUOTE ? inline.always(passString(name)) : 0;
  if (nameEnd === 0 || (hasEscape && parts !== 0)) return 0;
  const colon = passSpaces(nameEnd);
  if (load<u8>(colon) !== COLON) return 0;
  const length = nameEnd - name - 2;
  let inside: u32 = 0;
  let found: u32 = 0;
  for (let left = parts; left !== 0; left &= left - 1) {
    const part = ctz(left);
    const wanted = nameAt(part, depth);
    if (load<u8>(wanted) !== length || !isEqual(wanted + 1, name + 1, length)) continue;
    setPart(part, 0, 0);
    if (load<u8>(nextText(wanted)) === 0) found |= 1 << part;
    else inside |= 1 << part;
  }
  const start = passSpaces(colon + 1);
  const end = passValue(start, inside, depth + 1);
  for (; found !== 0 && end !== 0; found &= found - 1) setValue(ctz(found), start, end);
  return end;
}

/**
 * Takes a value as a part if it has the right type: a string, but any for the port, and an object for the TLS details.
 */
function setValue(part: u32, start: usize, end: usize): void {
  const first = load<u8>(start);
  const quotes = usize(first === QUOTE);
  if (part === SECURE_PART ? first === OPEN_BRACE : quotes || part === PORT_PART)
    setPart(part, start + quotes, end - quotes);
  escapedParts = (escapedParts & ~(1 << part)) | (u32(quotes && hasEscape) << part);
}

/** Passes an object or an array. */
function passContainer(opening: usize, parts: u32, depth: i32): usize {
  const isObject = load<u8>(opening) === OPEN_BRACE;
  // In ASCII, "}" comes two places after "{", and "]" two places after "[".
  const closing = load<u8>(opening) + 2;
  let at = passSpaces(opening + 1);
  if (load<u8>(at) === closing) return at + 1;
  while (depth < MAX_DEPTH) {
    at = isObject ? inline.always(passMember(at, parts, depth)) : passValue(at, 0, depth + 1);
    if (at === 0) return 0;
    at = passSpaces(at);
    if (load<u8>(at) !== COMMA) return load<u8>(at) === closing ? at + 1 : 0;
    at = passSpaces(at + 1);
  }
  return 0;
}

/** `parts` has a bit for each part whose path leads into this value. */
export function passValue(at: usize, parts: u32, depth: i32): usize {
  const first = load<u8>(at);
  if (first === QUOTE) return inline.always(passString(at));
  if (first === OPEN_BRACE || first === OPEN_BRACKET) return passContainer(at, parts, depth);
  // "true", "null" and "fals", as little-endian numbers.
  const word = load<u32>(at);
  if (word === 0x65757274 || word === 0x6c6c756e) return at + 4;
  return word === 0x736c6166 && load<u8>(at + 4) === 0x65 ? at + 5 : passNumber(at);
}

/**
 * Writes a string at `out` with its escapes undone, and gives where it ends. Gives 0 for an escaped surrogate, and for
 * a short escape of a control, such as \n.
 */
export function writeUnescaped(start: usize, end: usize, out: usize): usize {
  for (let at = start; at < end; at++) {
    const isEscape = load<u8>(at) === BACKSLASH;
    at += usize(isEscape);
    if (!isEscape || !isLetter(load<u8>(at))) {
      store<u8>(out++, load<u8>(at));
      continue;
    }
    const unit = codeUnitAt(at + 1);
    if (load<u8>(at) !== 0x75 || unit - 0xd800 < 0x800) return 0;
    if (unit < 0x80) store<u8>(out++, unit);
    else if (unit < 0x800) store<u8>(out++, 0xc0 | (unit >> 6));
    else store<u8>(out++, 0xe0 | (unit >> 12));
    if (unit >= 0x800) store<u8>(out++, 0x80 | ((unit >> 6) & 0x3f));
    if (unit >= 0x80) store<u8>(out++, 0x80 | (unit & 0x3f));
    at += 4;
  }
  return out;
}

/** Writes an unescaped copy at `out` of each part that has escapes. Gives where the copies end, or 0 to decline. */
export function unescapeMembers(out: usize): usize {
  for (let left = escapedParts; left !== 0 && out !== 0; left &= left - 1) {
    const part = ctz(left);
    if (startOf(part) === 0) continue;
    const start = out;
    out = writeUnescaped(startOf(part), endOf(part), start);
    setPart(part, start, out);
  }
  return out;
}

/**
 * Sets the parts of a line, and says whether the line is a valid object. If lines have a prefix, the object starts at
 * the first "{", which must follow a space.
 */
export function findMembers(start: usize, end: usize): bool {
  const hasPrefix = (load<u32>(RECORD_OPTIONS) & HAS_PREFIX) !== 0;
  const root = hasPrefix ? find(start, end, OPEN_BRACE, OPEN_BRACE) : start;
  if (load<u8>(root) !== OPEN_BRACE || (hasPrefix && (root === start || load<u8>(root - 1) !== SPACE))) return false;
  escapedParts = 0;
  return passContainer(root, load<u32>(JSON_PARTS), 0) === end;
}
