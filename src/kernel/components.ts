// Writes the components of an http(s) URL as the URL Standard's parser and RFC 3986 §6.2.2 leave them. Each function reads
// from an address, writes at `out`, and gives where it stopped reading, or 0 to decline the URL.
import {
  ACTIONS,
  COPY,
  DECLINED_ESCAPES,
  DELIMITER,
  ESCAPE,
  ESCAPE_SHIFT,
  ESCAPES,
  HOST,
  MAY_END_SCHEME,
  NIBBLE_BITS,
  NOT_IN_URI,
  PATH,
  UNRESERVED,
} from "./addresses";
import {
  BACKSLASH,
  bitsOf,
  COLON,
  DOT,
  EQUALS,
  hexValue,
  isDigit,
  isLetter,
  LOWER_CASE,
  lanesOf,
  PERCENT,
  SLASH,
  SPACE,
  STRIDE,
} from "./bytes";

/** Where the next byte of the key goes. */
export let out: usize = 0;
/**
 * What has been met in this URL so far: the bits of every action taken, those from `DECLINED_ESCAPES`, and `CHANGED`
 * and `DOUBTED`.
 */
export let met: u32 = 0;
/** Set once the key may differ from the URL as it was written. */
export const CHANGED = 256;
/** The row may be a sentence or several URLs. */
export const DOUBTED = 512;

export function startKey(at: usize, isChanged: bool): void {
  out = at;
  met = isChanged ? CHANGED : 0;
}

/** Moves `out` to another address, and notes that the key has changed. */
export function moveTo(at: usize): void {
  out = at;
  met |= CHANGED;
}

export function writeByte(byte: u32): void {
  store<u8>(out++, byte);
}

export function writeEscape(byte: u32): void {
  store<u32>(out, load<u32>(4 * byte, ESCAPES));
  out += 3;
  met |= u32(load<u8>(byte, DECLINED_ESCAPES)) << ESCAPE_SHIFT;
}

export function forget(bits: u32): void {
  met &= ~bits;
}

export function actionOf(component: usize, character: u32): u32 {
  return load<u8>(component + character, ACTIONS);
}

/** The lanes of a vector that are outside a set of characters. `bits` has the bit for each high nibble of ASCII. */
function lanesOutside(vector: v128, set: v128, bits: v128, nibble: v128): v128 {
  const byLow = i8x16.swizzle(set, v128.and(vector, nibble));
  const byHigh = i8x16.swizzle(bits, v128.and(i16x8.shr_u(vector, 4), nibble));
  return lanesOf(v128.and(byLow, byHigh), 0);
}

/** Copies a stride, and gives the length of the run of the component's plain characters with which it starts. */
function copyStride(to: usize, from: usize, component: usize): u32 {
  const set = v128.load(component);
  const bits = v128.load(NIBBLE_BITS);
  const nibble = v128.load(NIBBLE_BITS, 16);
  const a = v128.load(from);
  const b = v128.load(from, 16);
  const c = v128.load(from, 32);
  const d = v128.load(from, 48);
  v128.store(to, a);
  v128.store(to, b, 16);
  v128.store(to, c, 32);
  v128.store(to, d, 48);
  return u32(
    ctz(
      bitsOf(
        lanesOutside(a, set, bits, nibble),
        lanesOutside(b, set, bits, nibble),
        lanesOutside(c, set, bits, nibble),
        lanesOutside(d, set, bits, nibble),
      ),
    ),
  );
}

/** Copies the plain characters at an address, and gives where they end. */
function copyPlain(start: usize, end: usize, component: usize): usize {
  const to = out;
  let length: usize = 0;
  let more: u32;
  do {
    more = inline.always(copyStride(to + length, start + length, component));
    length += more;
  } while (more === STRIDE && start + length < end);
  length = min(length, end - start);
  out = to + length;
  return start + length;
}

/** Takes only an ASCII name whose last label starts with a letter. That rules out IP addresses and a dot at the end. */
export function writeHost(start: usize, end: usize): usize {
  let at = inline.always(copyPlain(start, end, HOST));
  while (at < end && load<i8>(at) > 0 && actionOf(HOST, load<u8>(at)) & COPY) {
    const byte = load<u8>(at);
    writeByte(isLetter(byte) ? byte | LOWER_CASE : byte);
    met |= isLetter(byte) ? CHANGED : actionOf(HOST, byte) | DOUBTED;
    at = copyPlain(at + 1, end, HOST);
  }
  const last = v128.load(at - 16);
  const label = at - 16 + (32 - clz(i8x16.bitmask(v128.or(lanesOf(last, DOT), lanesOf(last, SLASH)))));
  return label > at - 16 && label < at && isLetter(load<u8>(label)) ? at : 0;
}

/** Leaves out a port that is empty or the default. */
export function writePort(colon: usize, end: usize, defaultPort: u32): usize {
  let port: u32 = 0;
  let at = colon + 1;
  for (; at < end && isDigit(load<u8>(at)); at++) {
    port = 10 * port + load<u8>(at) - 0x30;
    if (port === 0 || port > 0xffff) return 0;
  }
  met |= CHANGED;
  if (port === 0 || port === defaultPort) return at;
  writeByte(COLON);
  for (let digit = colon + 1; digit < at; digit++) writeByte(load<u8>(digit));
  return at;
}

/**
 * Whether a character is white space, which may be trimmed from a row or separate two URLs; or U+FFFD, which stands for
 * broken text.
 */
function isDeclined(codePoint: u32): bool {
  if (codePoint < 0x2000) return codePoint === 0xa0 || codePoint === 0x1680;
  if (codePoint < 0x2060) return codePoint <= 0x200a || codePoint - 0x2028 < 8 || codePoint === 0x205f;
  return codePoint === 0x3000 || codePoint === 0xfeff || codePoint === 0xfffd;
}

/** Escapes a run of characters in UTF-8 (RFC 3629 §4). */
function writeNonAscii(start: usize, end: usize): usize {
  let at = start;
  do {
    const word = load<u32>(at);
    const length = clz(~(word << 24));
    const tail = (u32(0xc0c0c000) << (32 - 8 * length)) >> (32 - 8 * length);
    const bits =
      ((word & (0x7f >> length)) << 18) | ((word & 0x3f00) << 4) | ((word >> 10) & 0xfc0) | ((word >> 24) & 0x3f);
    const codePoint = bits >> (24 - 6 * length);
    if (length - 2 > 2 || at + length > end || (word & tail) !== (tail & 0x80808080)) return 0;
    const least: u32 = length === 2 ? 0x80 : 1 << (5 * length - 4);
    if (codePoint < least || codePoint > 0x10ffff || codePoint - 0xd800 < 0x800 || isDeclined(codePoint)) return 0;
    const to = out + 3 * (at - start);
    store<u32>(to, load<u32>(4 * (word & 0xff), ESCAPES));
    store<u32>(to, load<u32>(4 * ((word >> 8) & 0xff), ESCAPES), 3);
    store<u32>(to, load<u32>(4 * ((word >> 16) & 0xff), ESCAPES), 6);
    store<u32>(to, load<u32>(4 * (word >> 24), ESCAPES), 9);
    at += length;
  } while (at < end && load<i8>(at) < 0);
  out += 3 * (at - start);
  return at;
}

/** The byte that the "%" at an address stands for, or over 255 if it starts no escape. */
export function byteEscapedAt(at: usize, end: usize): u32 {
  const low = hexValue(load<u8>(at + 2));
  return at + 3 > end || low > 15 ? 256 : 16 * hexValue(load<u8>(at + 1)) + low;
}

/** In a run of escapes, decodes those of unreserved characters, and puts the others in upper case. */
function writeEscaped(start: usize, end: usize, component: usize): usize {
  let at = start;
  for (; at < end && load<u8>(at) === PERCENT; at += 3) {
    const byte = inline.always(byteEscapedAt(at, end));
    if (byte > 255) return writeStrayPercent(at);
    if (byte < 0x80 && actionOf(component, byte) & UNRESERVED) writeByte(byte);
    else writeEscape(byte);
  }
  return at;
}

function writeStrayPercent(at: usize): usize {
  writeByte(PERCENT);
  met |= NOT_IN_URI;
  // An escape that follows may be of a digit, and decoding that would make a new escape.
  return load<u8>(at + 1) === PERCENT || load<u8>(at + 2) === PERCENT ? 0 : at + 1;
}

/** Whether a colon may be part of a second URL on the line. A URL after "=" or "/" is part of this one. */
function mayStartSecondUrl(colon: usize): bool {
  if (load<u8>(colon + 1) !== SLASH || load<u8>(colon + 2) !== SLASH) return false;
  let before = colon - 1;
  while (isLetter(load<u8>(before))) before--;
  return load<u8>(before) !== SLASH && load<u8>(before) !== EQUALS;
}

/** Writes a path, a query or a fragment, up to the delimiter that starts the next component. */
export function writeComponent(start: usize, end: usize, component: usize): usize {
  let at = start;
  do {
    at = inline.always(copyPlain(at, end, component));
    if (at === end) break;
    const byte: u32 = load<u8>(at);
    if (byte === PERCENT || byte >= 0x80) {
      at = byte === PERCENT ? writeEscaped(at, end, component) : writeNonAscii(at, end);
      met |= CHANGED;
      continue;
    }
    const action = actionOf(component, byte);
    if (action & DELIMITER) break;
    // A row is trimmed, so a space at its end is no part of its URL.
    if (byte === SPACE && at + 1 === end) return 0;
    if (byte === SPACE || (action & MAY_END_SCHEME && mayStartSecondUrl(at))) met |= DOUBTED;
    if (action & ESCAPE) writeEscape(byte);
    else if (action & COPY) writeByte(byte);
    else if (byte === BACKSLASH && component === PATH) writeByte(SLASH);
    else return 0;
    met |= action & COPY ? action : CHANGED;
    at++;
  } while (at !== 0);
  return at;
}

function dotsAfterSlashes(at: usize, slashDot: v128): v128 {
  return v128.or(i16x8.eq(v128.load(at), slashDot), i16x8.eq(v128.load(at, 1), slashDot));
}

/** Whether a path has "/.". The search may run past `end`, so it may wrongly say yes, but never wrongly no. */
function hasDotAfterSlash(start: usize, end: usize): bool {
  const slashDot = i16x8.splat(i16(SLASH) | (i16(DOT) << 8));
  let found = i8x16.splat(0);
  let at = start;
  do {
    found = v128.or(found, v128.or(dotsAfterSlashes(at, slashDot), dotsAfterSlashes(at + 16, slashDot)));
    found = v128.or(found, v128.or(dotsAfterSlashes(at + 32, slashDot), dotsAfterSlashes(at + 48, slashDot)));
    at += STRIDE;
  } while (at < end);
  return v128.any_true(found);
}

/** RFC 3986 §5.2.4, in place, on a path that starts with a slash and ends at `out`. */
function removeDotSegments(path: usize): void {
  const end = out;
  moveTo(path);
  for (let slash = path; slash < end; ) {
    let next = slash + 1;
    while (next < end && load<u8>(next) !== SLASH) next++;
    const length = next - slash - 1;
    const isDots = (length === 1 || length === 2) && load<u8>(slash + 1) === DOT && load<u8>(next - 1) === DOT;
    if (!isDots) for (let at = slash; at < next; at++) writeByte(load<u8>(at));
    if (isDots && length === 2) while (out > path && load<u8>(--out) !== SLASH) {}
    if (isDots && next === end) writeByte(SLASH);
    slash = next;
  }
}

export function writePath(start: usize, end: usize): usize {
  const path = out;
  if (start === end || load<u8>(start) !== SLASH) {
    writeByte(SLASH);
    met |= CHANGED;
    return start === end || (load<u8>(start) < 0x80 && actionOf(PATH, load<u8>(start)) & DELIMITER) ? start : 0;
  }
  const pathEnd = writeComponent(start, end, PATH);
  // An unchanged path is searched in the URL, since reading the key would wait for the stores that have just written
  // it.
  if (met & CHANGED ? hasDotAfterSlash(path, out) : hasDotAfterSlash(start, pathEnd)) removeDotSegments(path);
  return pathEnd;
}
