// Finds where records end. `splitLines` and `splitTable` add rows to a block that has `count` rows already, and give
// the new count. They stop before a record that has no line end yet, or that they leave to the format's own `cut`.
import { END, FLAGS, INDENT, LINE, LOCATED, MAX_ROWS, START, URL_END, URL_START } from "../lists/block-layout";
import { bitsOf, CR, LF, lanesOf, QUOTE, SPACE, STRIDE, TAB } from "./bytes";

/** Where the last call stopped, and on which line. */
export let splitEnd: u32 = 0;
export let nextLine: f64 = 0;

function setRow(columns: usize, index: u32, start: u32, end: u32, line: f64, flags: u32): void {
  const row = columns + 4 * index;
  store<u32>(row, start, START);
  store<u32>(row, end, END);
  store<u32>(row, flags, FLAGS);
  store<u32>(row, 0, INDENT);
  store<f64>(columns + 8 * index, line, LINE);
}

function setUrl(columns: usize, index: u32, start: u32, end: u32): void {
  store<u32>(columns + 4 * index, start, URL_START);
  store<u32>(columns + 4 * index, end, URL_END);
}

function lineEndsAt(at: usize): v128 {
  const vector = v128.load(at);
  return v128.or(lanesOf(vector, LF), lanesOf(vector, CR));
}

/** Where the line end at `at` stops, or 0 if that is not known: a CR that comes last may be half of a CRLF. */
function passLineEnd(bytes: usize, at: u32, length: u32): u32 {
  const isCr = load<u8>(bytes + at) === CR;
  if (at + u32(isCr) >= length) return 0;
  return at + 1 + u32(isCr && load<u8>(bytes + at + 1) === LF);
}

/** With `LOCATED` among the flags, each line is its own identifier. */
export function splitLines(
  columns: usize,
  bytes: usize,
  from: u32,
  length: u32,
  count: u32,
  line: f64,
  flags: u32,
): u32 {
  let start = from;
  for (let at = from; at < length && count < u32(MAX_ROWS); at += STRIDE) {
    const first = bytes + at;
    let ends = bitsOf(lineEndsAt(first), lineEndsAt(first + 16), lineEndsAt(first + 32), lineEndsAt(first + 48));
    for (; ends !== 0 && count < u32(MAX_ROWS); ends &= ends - 1) {
      const end = at + u32(ctz(ends));
      // This is the LF of a CRLF.
      if (end < start) continue;
      const next = passLineEnd(bytes, end, length);
      if (next === 0) break;
      setUrl(columns, count, start, end);
      setRow(columns, count++, start, end, line++, flags);
      start = next;
    }
  }
  splitEnd = start;
  nextLine = line;
  return count;
}

/** The first place from `start` that holds this byte or ends a line; or `length` or more. */
function findOrLineEnd(bytes: usize, start: u32, length: u32, byte: u8): u32 {
  for (let at = start; at < length; at += 16) {
    const vector = v128.load(bytes + at);
    const found = i8x16.bitmask(v128.or(lanesOf(vector, byte), lineEndsAt(bytes + at)));
    if (found !== 0) return at + ctz(found);
  }
  return length;
}

// What `closingQuote` has met inside the quotes.
let lineBreaks: u32 = 0;
let hasDoubledQuote = false;

/** The quote that closes a cell whose text starts at `start`; or `length` or more. */
function closingQuote(bytes: usize, start: u32, length: u32): u32 {
  hasDoubledQuote = false;
  let at = findOrLineEnd(bytes, start, length, QUOTE);
  while (at + 1 < length) {
    const byte = load<u8>(bytes + at);
    const next = load<u8>(bytes + at + 1);
    if (byte === QUOTE && next !== QUOTE) return at;
    if (byte === QUOTE) hasDoubledQuote = true;
    else if (byte === LF || next !== LF) lineBreaks++;
    at = findOrLineEnd(bytes, at + 1 + u32(byte === QUOTE), length, QUOTE);
  }
  return length;
}

function passSpaces(bytes: usize, start: u32, length: u32): u32 {
  let at = start;
  while (load<u8>(bytes + at) === SPACE && at < length) at++;
  return at;
}

/**
 * Splits a table by RFC 4180, and in CSV also allows spaces beside the quotes. It leaves a record to TypeScript if text
 * follows a closing quote, or if there is a line break in quotes that stand in TSV or after a space.
 */
export function splitTable(
  columns: usize,
  bytes: usize,
  from: u32,
  length: u32,
  count: u32,
  line: f64,
  delimiter: i32,
  urlColumn: u32,
  width: u32,
): u32 {
  let start = from;
  let at = from;
  let column: u32 = 0;
  let flags: u32 = 0;
  // A table of one column has no delimiter, which is given as -1.
  const stop = delimiter < 0 ? LF : u8(delimiter);
  lineBreaks = 0;
  while (count < u32(MAX_ROWS)) {
    const first = delimiter === TAB ? at : passSpaces(bytes, at, length);
    const breaksBefore = lineBreaks;
    const quotes = u32(load<u8>(bytes + first) === QUOTE);
    const last = quotes ? closingQuote(bytes, first + 1, length) + 1 : findOrLineEnd(bytes, first, length, stop);
    const end = quotes && delimiter !== TAB ? passSpaces(bytes, last, length) : last;
    if (end >= length || ((delimiter === TAB || first > at) && lineBreaks > breaksBefore)) break;
    if (column === urlColumn && !(quotes && hasDoubledQuote)) {
      setUrl(columns, count, first + quotes, last - quotes);
      flags = LOCATED;
    }
    if (column++ >= width && end > at) flags = 0;
    const ending = load<u8>(bytes + end);
    at = end + 1;
    if (i32(ending) === delimiter) continue;

    at = ending === LF || ending === CR ? passLineEnd(bytes, end, length) : 0;
    if (at === 0) break;
    setRow(columns, count++, start, end, line, flags);
    line += f64(1 + lineBreaks);
    start = at;
    column = flags = lineBreaks = 0;
  }
  splitEnd = start;
  nextLine = line;
  return count;
}
