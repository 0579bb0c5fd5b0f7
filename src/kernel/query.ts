// Drops and sorts the parameters of a query, as the rules in meaning/rules do from the same data.
import { PAIRS_BYTES } from "../lists/block-layout";
import {
  ALPHANUMERIC,
  ANYTHING,
  DECLINED,
  DECLINES_EMPTY_NAME,
  DECLINES_ESCAPED_NAME,
  DECLINES_UNSORTED,
  HEX,
  LETTERS,
  MAY_BE_DROPPED,
  NAMES,
  PARAM_BYTES,
  PARAM_DIGITS,
  PARAM_MAX,
  PARAM_MIN,
  PARAM_NAME,
  PARAM_SUFFIX,
  PARAMS,
  SORTS_QUERY,
} from "./addresses";
import { copy, EQUALS, find, hexValue, isDigit, isLetter, PERCENT, STRIDE, startsWith } from "./bytes";
import { moveTo, out } from "./components";

const AMPERSAND: u8 = 0x26;
const PLUS: u8 = 0x2b;
const SEMICOLON: u8 = 0x3b;

// A name=value pair that is kept is noted as three addresses, at these offsets.
const PAIR_START = 0;
const NAME_END = 4;
const PAIR_END = 8;
const PAIR_BYTES = 16;

function isAllOf(kind: u8, start: usize, end: usize): bool {
  for (let at = start; at < end && kind !== ANYTHING; at++) {
    const byte = load<u8>(at);
    const isOne =
      kind === HEX
        ? hexValue(byte) < 16
        : isLetter(byte)
          ? kind === LETTERS || kind === ALPHANUMERIC
          : kind === ALPHANUMERIC && isDigit(byte);
    if (!isOne) return false;
  }
  return true;
}

function isDropped(start: usize, nameEnd: usize, end: usize): bool {
  for (let param: usize = PARAMS; load<u8>(param, PARAM_NAME) !== 0; param += PARAM_BYTES) {
    if (!startsWith(start, nameEnd, param + PARAM_NAME)) continue;
    if (!isAllOf(load<u8>(param, PARAM_SUFFIX), start + load<u8>(param, PARAM_NAME), nameEnd)) continue;
    const digits = load<u8>(param, PARAM_DIGITS);
    if (digits === ANYTHING) return true;
    const length = i32(end - nameEnd - 1);
    const fits = length >= i32(load<u8>(param, PARAM_MIN)) && length <= i32(load<u8>(param, PARAM_MAX));
    if (fits && isAllOf(digits, nameEnd + 1, end)) return true;
  }
  return false;
}

/** Whether the pair from `start` to `end` sorts before the noted `pair`. An empty pair goes last. */
function isBefore(start: usize, nameEnd: usize, end: usize, pair: usize): bool {
  let other: usize = load<u32>(pair, PAIR_START);
  if (start === end || other === load<u32>(pair, PAIR_END)) return start !== end;
  const otherEnd: usize = load<u32>(pair, NAME_END);
  let own = start;
  while (own < nameEnd && other < otherEnd && load<u8>(own) === load<u8>(other)) {
    own++;
    other++;
  }
  return other < otherEnd && (own === nameEnd || load<u8>(own) < load<u8>(other));
}

function isDeclined(start: usize, nameEnd: usize, options: u32): bool {
  if (options & DECLINES_EMPTY_NAME && start === nameEnd) return true;
  return (options & DECLINES_ESCAPED_NAME) !== 0 && find(start, nameEnd, PERCENT, PLUS) < nameEnd;
}

/**
 * Replaces the query at `mark` with the noted pairs. The new query is put together in the room past the key's end,
 * since the pairs are read from the old one.
 */
function rewrite(mark: usize, pairs: usize, pairsEnd: usize): void {
  const room = out + 2 * STRIDE;
  let length: usize = 0;
  for (let pair = pairs; pair < pairsEnd; pair += PAIR_BYTES) {
    const start = load<u32>(pair, PAIR_START);
    const size = load<u32>(pair, PAIR_END) - start;
    store<u8>(room + length, pair === pairs ? load<u8>(mark) : AMPERSAND);
    copy(room + length + 1, start, size);
    length += 1 + size;
  }
  copy(mark, room, length);
  moveTo(mark + length);
}

/** Applies the rules to the query from its "?" at `mark` to `out`. False declines the URL. `pairs` is room to work in. */
export function applyRules(mark: usize, options: u32, pairs: usize): bool {
  const end = out;
  let pairsEnd = pairs;
  let isChanged = false;
  for (let pairEnd = mark; pairEnd < end; ) {
    const start = pairEnd + 1;
    const nameEnd = find(start, end, EQUALS, AMPERSAND);
    pairEnd = find(nameEnd, end, AMPERSAND, AMPERSAND);
    const three = load<u32>(start);
    const verdict = load<u8>((three & 31) | ((three >> 3) & 0x3e0) | ((three >> 6) & 0x7c00), NAMES);
    if (verdict === DECLINED || isDeclined(start, nameEnd, options) || pairsEnd === pairs + PAIRS_BYTES) return false;
    if (verdict === MAY_BE_DROPPED && isDropped(start, nameEnd, pairEnd)) {
      // Some servers also separate parameters by ";", so this pair may hide a second parameter that must be kept.
      if (find(start, pairEnd, SEMICOLON, SEMICOLON) < pairEnd) return false;
      isChanged = true;
      continue;
    }
    // An insertion sort, which keeps the order of equal names.
    let place = pairsEnd;
    while (options & (SORTS_QUERY | DECLINES_UNSORTED) && place > pairs) {
      if (!isBefore(start, nameEnd, pairEnd, place - PAIR_BYTES)) break;
      if (options & DECLINES_UNSORTED) return false;
      v128.store(place, v128.load(place - PAIR_BYTES));
      place -= PAIR_BYTES;
      isChanged = true;
    }
    store<u32>(place, start, PAIR_START);
    store<u32>(place, nameEnd, NAME_END);
    store<u32>(place, pairEnd, PAIR_END);
    pairsEnd += PAIR_BYTES;
  }
  if (isChanged) rewrite(mark, pairs, pairsEnd);
  return true;
}
