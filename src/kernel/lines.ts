// Writes the lines of rows in another format, by the steps of a plan (src/lists/output/plan.ts). This is a shortcut: it
// gives the same line as the format's `Writer`, or declines the row. It declines a row with a cell that has a control
// character, or that a spreadsheet might run as a formula.
import {
  END,
  FLAGS,
  INVALID,
  KEY_END,
  KEY_START,
  KEYED,
  PLANNED,
  PLANNED_END,
  PLANNED_START,
  START,
  VERBATIM,
} from "../lists/block-layout";
import {
  COPY_RECORD,
  EXPECT_TEXT,
  INPUT_DELIMITER,
  JSON_VALUES,
  OUTPUT_DELIMITER,
  PLAN_END,
  SKIP_CELL,
  STEPS,
  WHOLE_LINE,
  WRITE_CELL,
  WRITE_KEY,
} from "./addresses";
import {
  BACKSLASH,
  copy,
  DASH,
  DOT,
  EQUALS,
  find,
  isDigit,
  isEqual,
  lanesOf,
  nextText,
  OPEN_BRACKET,
  QUOTE,
  SPACE,
  STRIDE,
} from "./bytes";
import { passSpaces, passValue, writeUnescaped } from "./json";

const PLUS: u8 = 0x2b;
const COMMA: u8 = 0x2c;
const AT_SIGN: u8 = 0x40;
const LETTER_N: u8 = 0x6e;

/** Where the next byte of the line goes. */
let out: usize = 0;

/** RFC 3629 §4. */
function isUtf8(start: usize, end: usize): bool {
  for (let at = start; at < end; ) {
    const lead: u32 = load<u8>(at++);
    if (lead < 0x80) continue;
    const next = at + 1 + usize(lead >= 0xe0) + usize(lead >= 0xf0);
    const least: u32 = lead === 0xe0 ? 0xa0 : lead === 0xf0 ? 0x90 : 0x80;
    const most: u32 = lead === 0xed ? 0x9f : lead === 0xf4 ? 0x8f : 0xbf;
    const second: u32 = load<u8>(at);
    if (lead < 0xc2 || lead > 0xf4 || next > end || second < least || second > most) return false;
    for (; at < next; at++) if ((load<u8>(at) & 0xc0) !== 0x80) return false;
  }
  return true;
}

/** Whether a byte is a space, or may be part of a white space character beyond ASCII. */
function mayBeInSpace(byte: u32): bool {
  return byte === SPACE || byte - 0x80 <= 0xc2 - 0x80 || byte - 0xe1 <= 2 || byte === 0xef;
}

/** Whether a spreadsheet might run a cell as a formula. A negative number, such as -1.5, is safe. */
function mayBeFormula(start: usize, end: usize): bool {
  let at = start;
  while (at < end && mayBeInSpace(load<u8>(at))) at++;
  const sign = load<u8>(at);
  if (at === end || (sign !== DASH && sign !== PLUS && sign !== EQUALS && sign !== AT_SIGN)) return false;
  if (sign !== DASH || at > start) return true;
  for (at++; at < end; at++) if (!isDigit(load<u8>(at)) && load<u8>(at) !== DOT && load<u8>(at) !== COMMA) return true;
  return false;
}

/**
 * Writes a text as a cell of the output, or gives false to decline. With `isQuoted`, the text comes from a quoted cell,
 * so its quotes are doubled.
 */
function writeCell(start: usize, end: usize, isQuoted: bool): bool {
  const delimiter = load<u8>(OUTPUT_DELIMITER);
  const isJson = delimiter === JSON_VALUES;
  // The byte that escapes a quote, and also escapes itself.
  const mark = isJson ? BACKSLASH : QUOTE;
  let controls: u32 = 0;
  let escaped: u32 = 0;
  let delimiters: u32 = 0;
  let beyondAscii: u32 = 0;
  for (let at = start; at < end; at += 16) {
    const vector = v128.load(at);
    const within = (u32(1) << u32(min<usize>(end - at, 16))) - 1;
    controls |= within & i8x16.bitmask(i8x16.lt_u(vector, i8x16.splat(SPACE)));
    escaped |= within & i8x16.bitmask(v128.or(lanesOf(vector, QUOTE), lanesOf(vector, mark)));
    delimiters |= within & i8x16.bitmask(lanesOf(vector, delimiter));
    beyondAscii |= within & i8x16.bitmask(vector);
  }
  if (controls !== 0 || (beyondAscii !== 0 && !isUtf8(start, end)) || (!isJson && mayBeFormula(start, end)))
    return false;
  const quotes = usize(isJson || (escaped | delimiters) !== 0);
  store<u8>(out, QUOTE);
  let to = out + quotes;
  if (escaped === 0) {
    copy(to, start, end - start);
    to += end - start;
  }
  for (let at = start; escaped !== 0 && at < end; at++) {
    const byte = load<u8>(at);
    if (byte === QUOTE || byte === mark) store<u8>(to++, mark);
    store<u8>(to++, byte);
    at += usize(isQuoted && byte === QUOTE);
  }
  store<u8>(to, QUOTE);
  out = to + quotes;
  return true;
}

/** Writes the table's cell at `start` to the output. Gives where the cell ends in the input, or 0 to decline. */
function passCell(start: usize, end: usize, delimiter: u8): usize {
  if (delimiter === WHOLE_LINE) return writeCell(start, end, false) ? end : 0;
  if (start === end || load<u8>(start) !== QUOTE) {
    const stop = find(start, end, delimiter, delimiter);
    const first = passSpaces(start);
    return (first >= stop || load<u8>(first) !== QUOTE) && writeCell(start, stop, false) ? stop : 0;
  }
  let closing = find(start + 1, end, QUOTE, QUOTE);
  while (closing + 1 < end && load<u8>(closing + 1) === QUOTE) closing = find(closing + 2, end, QUOTE, QUOTE);
  return closing < end && writeCell(start + 1, closing, true) ? closing + 1 : 0;
}

/** Like `passCell`, for a value of JSON. A string's escapes are undone in the scratch space at `room`. */
function passJsonCell(start: usize, end: usize, room: usize): usize {
  const stop = passValue(start, 0, 1);
  if (stop === 0 || stop > end) return 0;
  if (load<u8>(start) === LETTER_N) return stop;
  const quotes = usize(load<u8>(start) === QUOTE);
  if (!quotes || find(start, stop, BACKSLASH, BACKSLASH) === stop)
    return writeCell(start + quotes, stop - quotes, false) ? stop : 0;
  const textEnd = writeUnescaped(start + 1, stop - 1, room);
  return textEnd !== 0 && writeCell(room, textEnd, false) ? stop : 0;
}

function writeBytes(start: usize, length: usize): void {
  copy(out, start, length);
  out += length;
}

/**
 * Runs the plan on a record, and says whether the record fitted it. A plan must read all of the record or none of it.
 */
function writeLine(start: usize, end: usize, key: usize, keyEnd: usize, room: usize): bool {
  const delimiter = load<u8>(INPUT_DELIMITER);
  const isJson = delimiter === JSON_VALUES;
  const line = out;
  let at = start;
  for (let step: usize = STEPS; step < load<u32>(PLAN_END) && at !== 0; step = nextText(step + 1)) {
    const action = load<u8>(step);
    const length: usize = load<u8>(step + 1);
    if (action === EXPECT_TEXT) {
      if (isJson) at = passSpaces(at);
      const isThere = length === 1 ? load<u8>(at) === load<u8>(step + 2) : isEqual(at, step + 2, length);
      if (!isThere || at + length > end) return false;
      at = isJson ? min(passSpaces(at + length), end) : at + length;
      continue;
    }
    if (length > 0) writeBytes(step + 2, length);
    const cell = out;
    if (action === WRITE_CELL || action === SKIP_CELL)
      at = isJson ? passJsonCell(at, end, room) : passCell(at, end, delimiter);
    if (action === SKIP_CELL) out = cell;
    if (action === WRITE_KEY && (load<u8>(key) === DASH || !writeCell(key, keyEnd, false))) return false;
    if (action === COPY_RECORD) writeBytes(start, end - start);
  }
  // Lines made from JSON wait in one file with held lines (src/lists/output/held.ts), which are told apart by a leading
  // "[". So a line that starts with "[" is declined.
  return (at === end || at === start) && !(isJson && load<u8>(line) === OPEN_BRACKET);
}

/**
 * Writes the output line of each valid row that it can, from the offset `free` on, and flags the row `PLANNED`. Gives
 * the offset at which the lines end.
 */
export function writeLines(columns: usize, bytes: usize, count: u32, free: u32, capacity: u32): u32 {
  for (let row = columns; row < columns + 4 * count; row += 4) {
    const flags = load<u32>(row, FLAGS);
    if ((flags & (KEYED | VERBATIM | INVALID)) !== (KEYED | VERBATIM)) continue;
    const start = bytes + load<u32>(row, START);
    const end = bytes + load<u32>(row, END);
    const key = bytes + load<u32>(row, KEY_START);
    const keyEnd = bytes + load<u32>(row, KEY_END);
    // Escapes may double a cell, and a step's own bytes leave room for its quotes.
    const room = u64(free) + 2 * u64(end - start + keyEnd - key) + (load<u32>(PLAN_END) - STEPS) + 2 * STRIDE;
    out = bytes + free;
    if (room + (end - start) > capacity || !writeLine(start, end, key, keyEnd, bytes + usize(room))) continue;
    store<u32>(row, flags | PLANNED, FLAGS);
    store<u32>(row, free, PLANNED_START);
    free = u32(out - bytes);
    store<u32>(row, free, PLANNED_END);
  }
  return free;
}
