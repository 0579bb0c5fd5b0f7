export const TAB: u8 = 0x09;
export const OPEN_BRACE: u8 = 0x7b;
export const OPEN_BRACKET: u8 = 0x5b;
export const QUESTION_MARK: u8 = 0x3f;
export const HASH_SIGN: u8 = 0x23;
export const DASH: u8 = 0x2d;
export const LF: u8 = 0x0a;
export const CR: u8 = 0x0d;
export const SPACE: u8 = 0x20;
export const QUOTE: u8 = 0x22;
export const PERCENT: u8 = 0x25;
export const DOT: u8 = 0x2e;
export const SLASH: u8 = 0x2f;
export const COLON: u8 = 0x3a;
export const BACKSLASH: u8 = 0x5c;
export const EQUALS: u8 = 0x3d;

// "http://" and "https://", as little-endian numbers.
export const HTTP_START: u64 = 0x2f2f3a70747468;
export const HTTPS_START: u64 = 0x2f2f3a7370747468;

/** Setting this bit puts a letter in lower case. */
export const LOWER_CASE: u8 = 0x20;

export function isDigit(byte: u32): bool {
  return byte - 0x30 < 10;
}

export function isLetter(byte: u32): bool {
  return (byte | LOWER_CASE) - 0x61 < 26;
}

/** The value of a hexadecimal digit, or a number over 15 for any other byte. */
export function hexValue(byte: u32): u32 {
  if (isDigit(byte)) return byte - 0x30;
  return isLetter(byte) ? (byte | LOWER_CASE) - 0x61 + 10 : 16;
}

/** The lanes of a vector that hold this byte. */
export function lanesOf(vector: v128, byte: u8): v128 {
  return i8x16.eq(vector, i8x16.splat(byte));
}

/** The first place from `start` that holds either byte, or `end`. */
export function find(start: usize, end: usize, one: u8, other: u8): usize {
  for (let at = start; at < end; at += 16) {
    const vector = v128.load(at);
    const found = i8x16.bitmask(v128.or(lanesOf(vector, one), lanesOf(vector, other)));
    if (found !== 0) return min(at + ctz(found), end);
  }
  return end;
}

/**
 * Loops over a URL take a "stride" of four vectors at a time. Most loops then end after one round or two, which the
 * processor can predict; a wrong prediction costs more than the vectors that are wasted.
 */
export const STRIDE: u32 = 64;

/** A bit for each lane of four vectors. */
export function bitsOf(a: v128, b: v128, c: v128, d: v128): u64 {
  const low = u32(i8x16.bitmask(a) | (i8x16.bitmask(b) << 16));
  const high = u32(i8x16.bitmask(c) | (i8x16.bitmask(d) << 16));
  return u64(low) | (u64(high) << 32);
}

/** Copies whole strides, and so writes up to 64 bytes too many. For a short run, this is faster than `memory.copy`. */
export function copy(to: usize, from: usize, length: usize): void {
  let done: usize = 0;
  do {
    v128.store(to + done, v128.load(from + done));
    v128.store(to + done, v128.load(from + done, 16), 16);
    v128.store(to + done, v128.load(from + done, 32), 32);
    v128.store(to + done, v128.load(from + done, 48), 48);
    done += STRIDE;
  } while (done < length);
}

function equalLanes(a: usize, b: usize): v128 {
  return i8x16.eq(v128.load(a), v128.load(b));
}

export function isEqual(a: usize, b: usize, length: usize): bool {
  let same: usize = 0;
  let more: u32 = STRIDE;
  while (more === STRIDE && same < length) {
    const x = a + same;
    const y = b + same;
    more = u32(
      ctz(
        ~bitsOf(equalLanes(x, y), equalLanes(x + 16, y + 16), equalLanes(x + 32, y + 32), equalLanes(x + 48, y + 48)),
      ),
    );
    same += more;
  }
  return same >= length;
}

/** Whether the bytes from `start` to `end` begin with a text of addresses.ts, whose letters match in either case. */
export function startsWith(start: usize, end: usize, text: usize): bool {
  const length: usize = load<u8>(text);
  if (start + length > end) return false;
  for (let index: usize = 0; index < length; index++) {
    const byte = load<u8>(start + index);
    if ((isLetter(byte) ? byte | LOWER_CASE : byte) !== load<u8>(text + 1 + index)) return false;
  }
  return true;
}

/** The text that follows another in a list. */
export function nextText(text: usize): usize {
  return text + 1 + load<u8>(text);
}

/** The length of the "http://" or "https://" with which a URL starts, or 0. `eight` is the URL's first eight bytes. */
export function schemeLength(eight: u64): u32 {
  return 8 * u32(eight === HTTPS_START) + 7 * u32((eight << 8) >> 8 === HTTP_START);
}

/**
 * Whether a text of at most eight bytes stands at an address, in any letter case. Folding the case also makes some
 * other bytes equal, so it may wrongly say yes, but never wrongly no.
 */
export function isAt(at: usize, text: usize): bool {
  return ((load<u64>(at) ^ load<u64>(text + 1)) & 0xdfdfdfdfdfdfdfdf) << (64 - 8 * load<u8>(text)) === 0;
}
