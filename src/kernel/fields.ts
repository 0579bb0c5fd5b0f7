// Finds the parts of a line whose fields stand between spaces or tabs. Each `split` function gives true only if the
// line is so plain that the format's reader in TypeScript would find the same parts.
import {
  HAS_PREFIX,
  HAS_STRINGS,
  HOST_PART,
  LEAST_FIELDS,
  MAX_FIELDS,
  MAY_HAVE_MORE,
  PART_OF_FIELD,
  RECORD_OPTIONS,
  STRING_TARGET,
  TARGET_PART,
} from "./addresses";
import {
  BACKSLASH,
  bitsOf,
  COLON,
  DASH,
  DOT,
  find,
  isDigit,
  isLetter,
  lanesOf,
  OPEN_BRACE,
  OPEN_BRACKET,
  QUOTE,
  SPACE,
  STRIDE,
  TAB,
} from "./bytes";
import { isPort, passHostName, setPart } from "./request";

const LESS_THAN: u8 = 0x3c;
const CLOSE_BRACKET: u8 = 0x5d;
const BAR: u8 = 0x7c;

/** A bit for each of the 64 bytes at an address that equals `byte`. */
function placesOf(at: usize, byte: u8): u64 {
  const a = lanesOf(v128.load(at), byte);
  const b = lanesOf(v128.load(at, 16), byte);
  return bitsOf(a, b, lanesOf(v128.load(at, 32), byte), lanesOf(v128.load(at, 48), byte));
}

function setField(index: u32, start: usize, end: usize): void {
  const part: u32 = index < u32(MAX_FIELDS) ? load<u8>(PART_OF_FIELD + index) : 0;
  if (part !== 0) setPart(part - 1, start, end);
}

/** Splits a line that has fields in quotes. It must go a field at a time, since quotes may hold spaces. */
function splitStrings(start: usize, end: usize, least: u32, options: u32): bool {
  if (find(start, end, TAB, TAB) < end) return false;
  let count: u32 = 0;
  for (let at = start; at < end; at++) {
    if (load<u8>(at) === SPACE) continue;
    const quotes = usize(load<u8>(at) === QUOTE);
    const stop = quotes ? find(at + 1, end, QUOTE, BACKSLASH) : find(at, end, SPACE, SPACE);
    if (quotes && (stop === end || load<u8>(stop) !== QUOTE || (stop + 1 < end && load<u8>(stop + 1) !== SPACE)))
      return false;
    setField(count++, at + quotes, stop);
    if (count === least && options & MAY_HAVE_MORE) return quotes !== 0 || !(options & STRING_TARGET);
    at = stop + quotes;
  }
  return count === least;
}

export function splitFields(start: usize, end: usize): bool {
  const options = load<u32>(RECORD_OPTIONS);
  const least = load<u32>(LEAST_FIELDS);
  // A line that starts with "CDX" is a legend, which names the fields, and is left to TypeScript.
  if (load<u32>(start) << 8 === 0x58444300) return false;
  if (options & STRING_TARGET) return splitStrings(start, end, least, options);
  let count: u32 = 0;
  let field = start;
  let spaces: u64 = 0;
  let tabs: u64 = 0;
  for (let at = start; at < end; at += STRIDE) {
    const inLine: u64 = end - at < STRIDE ? (u64(1) << u64(end - at)) - 1 : u64(-1);
    if (options & HAS_STRINGS && (placesOf(at, QUOTE) & inLine) !== 0) return splitStrings(start, end, least, options);
    const spacesHere = placesOf(at, SPACE) & inLine;
    const tabsHere = placesOf(at, TAB) & inLine;
    spaces |= spacesHere;
    tabs |= tabsHere;
    for (let gaps = spacesHere | tabsHere; gaps !== 0; gaps &= gaps - 1) {
      const gap = at + usize(ctz(gaps));
      if (gap > field) setField(count++, field, gap);
      else if (tabs !== 0) return false;
      field = gap + 1;
    }
  }
  if (end > field) setField(count++, field, end);
  else if (tabs !== 0) return false;
  return (spaces === 0 || tabs === 0) && (count === least || (count > least && (options & MAY_HAVE_MORE) !== 0));
}

/** Where the text starts after the time of `docker logs -t`, as in "2024-01-01T00:00:00.123456789Z "; or else `start`. */
function passTime(start: usize, end: usize): usize {
  if (start + 31 > end || load<u16>(start + 29) !== 0x205a) return start;
  for (let at: usize = 0; at < 29; at++) {
    const mark: u8 =
      at === 4 || at === 7 ? DASH : at === 10 ? 0x54 : at === 13 || at === 16 ? COLON : at === 19 ? DOT : 0;
    const byte = load<u8>(start + at);
    if (mark === 0 ? !isDigit(byte) : byte !== mark) return start;
  }
  return start + 31;
}

/** Where a line starts after the prefix of syslog, Compose or Docker (src/lists/formats/log-line.ts), or 0. */
function passPrefix(start: usize, end: usize): usize {
  if (load<u8>(start) === LESS_THAN) return 0;
  for (let at = start; at + 1 < end && at < start + 256; at++) {
    const byte = load<u8>(at);
    if (byte === OPEN_BRACE) return 0;
    if (byte === QUOTE) return passTime(start, end) > start ? start + 31 : 0;
    if ((byte !== BAR && byte !== COLON) || load<u8>(at + 1) !== SPACE) continue;
    if (at < start + 2) return 0;
    if (byte === BAR || load<u8>(at - 1) !== COLON) return passTime(at + 2, end);
  }
  return 0;
}

/** Whether all the bytes are printable ASCII. */
function isPrintable(start: usize, end: usize): bool {
  for (let at = start; at < end; at += 16) {
    const others = i8x16.bitmask(i8x16.lt_s(v128.load(at), i8x16.splat(SPACE)));
    if (others !== 0) return at + ctz(others) >= end;
  }
  return true;
}

/** A word before the client is the virtual host if it has a port, or a letter after a dot. */
function setVirtualHost(start: usize, end: usize): void {
  const nameEnd = passHostName(start, end);
  let isHost = nameEnd < end && load<u8>(nameEnd) === COLON && isPort(nameEnd + 1, end);
  for (let at = start; nameEnd === end && at < end && !isHost; at++)
    isHost = load<u8>(at) === DOT && isLetter(load<u8>(at + 1));
  if (isHost && nameEnd > start && nameEnd <= start + 253) setPart(HOST_PART, start, end);
}

/** The Common and Combined formats: three or four words, the time in brackets, the request line, and two more words. */
export function splitCombined(line: usize, end: usize): bool {
  const start = load<u32>(RECORD_OPTIONS) & HAS_PREFIX ? passPrefix(line, end) : line;
  if (start === 0 || load<u8>(start) === 0x23) return false;
  const firstEnd = find(start, end, SPACE, QUOTE);
  let at = start;
  let words = 0;
  for (; words < 4 && load<u8>(at) !== OPEN_BRACKET; words++) {
    const stop = find(at, end, SPACE, QUOTE);
    if (stop === at || stop > at + 256 || stop === end || load<u8>(stop) !== SPACE) return false;
    at = stop + 1;
  }
  // With a dash as the second of four words, the last two may be a user's name.
  const isAmbiguous = words === 4 && load<u8>(firstEnd + 1) === DASH;
  if (words < 3 || isAmbiguous || load<u8>(at) !== OPEN_BRACKET) return false;
  const timeEnd = find(at, end, CLOSE_BRACKET, QUOTE);
  if (timeEnd < at + 21 || timeEnd > at + 27 || timeEnd + 3 >= end || load<u32>(timeEnd) << 8 !== 0x22205d00)
    return false;
  const requestEnd = find(timeEnd + 3, end, QUOTE, BACKSLASH);
  const statusEnd = find(requestEnd + 2, end, SPACE, SPACE);
  if (statusEnd + 1 >= end || load<u16>(requestEnd) !== 0x2022 || statusEnd === requestEnd + 2) return false;
  if (load<u8>(statusEnd + 1) === SPACE || !isPrintable(line, timeEnd) || !isPrintable(requestEnd, statusEnd + 2))
    return false;
  if (words === 4) setVirtualHost(start, firstEnd);
  setPart(TARGET_PART, timeEnd + 3, requestEnd);
  return true;
}
