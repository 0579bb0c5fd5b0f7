// Writes the key of an http(s) URL: its normal form, then the rules, then the escapes that make it a URI. This is a
// shortcut: it gives the same key as the TypeScript path, or declines the URL. The fuzzer checks that.
import {
  DOUBTFUL,
  FLAGS,
  KEY_END,
  KEY_START,
  KEYED,
  LOCATED,
  NORMAL,
  OWN,
  PAIRS,
  SOME_ROWS,
  URL_END,
  URL_START,
  VERBATIM,
} from "../lists/block-layout";
import {
  DECLINES_CHANGE,
  DECLINES_FRAGMENT,
  DECLINES_UNUSUAL,
  DROPS_EMPTY_QUERY,
  DROPS_FRAGMENT,
  ESCAPE_IN_QUERY,
  FORCES_HTTPS,
  FRAGMENT,
  HOST_DECLINED,
  HOST_END,
  HOST_TABLE,
  KEY_CUT_SHIFT,
  KEYS_BY_HOST,
  NOT_IN_URI,
  OPTIONS,
  QUERY,
  READS_PAIRS,
  ROUTE,
  RULES_CUT_SHIFT,
  TRIMS_PATH,
  WRITES_URI,
} from "./addresses";
import {
  COLON,
  copy,
  HASH_SIGN,
  HTTPS_START,
  isAt,
  isEqual,
  PERCENT,
  QUESTION_MARK,
  STRIDE,
  schemeLength,
} from "./bytes";
import {
  actionOf,
  byteEscapedAt,
  CHANGED,
  DOUBTED,
  forget,
  met,
  moveTo,
  out,
  startKey,
  writeByte,
  writeComponent,
  writeEscape,
  writeHost,
  writePath,
  writePort,
} from "./components";
import { verdictOn } from "./hosts";
import { hasDeclinedPath, trimPath } from "./path";
import { applyRules } from "./query";

/** A key is up to three times as long as its URL, and `escapeForUri` works in four times that. */
const ROOM_PER_BYTE = 12;
const MAX_LENGTH: u32 = 16_384;

/** Under `KEYS_BY_HOST` the key is a part of the host. These are its offsets in the URL that has been written. */
let hostKeyStart: u32 = 0;
let hostKeyEnd: u32 = 0;

/** Applies the rules to the host that has been written from `host` to `out`. False declines the URL. */
function applyVerdict(key: usize, host: usize): bool {
  const verdict = verdictOn(host, u32(out - host));
  const cut: usize = u8(verdict >> RULES_CUT_SHIFT);
  if (cut > 0) {
    for (let at = host; at < out; at += 16) v128.store(at, v128.load(at + cut));
    moveTo(out - cut);
  }
  hostKeyStart = u32(host - key) + u8(verdict >> KEY_CUT_SHIFT);
  hostKeyEnd = u32(out - key);
  return !(verdict & HOST_DECLINED);
}

/** Writes the scheme, the host and the port. Gives where it stopped reading, or 0 to decline the URL. */
function writeOrigin(start: usize, end: usize, key: usize, options: u32): usize {
  // The letters of the scheme are put in lower case. In "http:", the fifth byte is the colon.
  const written = load<u64>(start);
  const scheme = written | select<u64>(0x2020202020, 0x20202020, u8(written >> 32) === 0x53);
  const length = schemeLength(scheme);
  if (length === 0 || start + length >= end) return 0;
  const wanted = options & FORCES_HTTPS ? HTTPS_START : scheme;
  const host = key + (options & FORCES_HTTPS ? 8 : length);
  store<u64>(key, wanted);
  startKey(host, wanted !== written);
  const hostEnd = inline.always(writeHost(start + length, end));
  if (hostEnd === 0 || isAt(hostEnd - load<u8>(HOST_END), HOST_END)) return 0;
  if (load<u32>(HOST_TABLE) !== 0 && !applyVerdict(key, host)) return 0;
  if (hostEnd === end || load<u8>(hostEnd) !== COLON) return hostEnd;
  const colon = out;
  const portEnd = writePort(hostEnd, end, length === 8 ? 443 : 80);
  // Under `FORCES_HTTPS`, a port that was kept may be the default of the new scheme, so the URL is declined.
  return out > colon && options & (DECLINES_UNUSUAL | FORCES_HTTPS) ? 0 : portEnd;
}

function writeQuery(start: usize, end: usize, options: u32, pairs: usize): usize {
  const mark = out;
  writeByte(QUESTION_MARK);
  forget(ESCAPE_IN_QUERY);
  const queryEnd = writeComponent(start + 1, end, QUERY);
  if (queryEnd === 0 || met & ESCAPE_IN_QUERY || (options & READS_PAIRS && !applyRules(mark, options, pairs))) return 0;
  if (out === mark + 1 && options & DROPS_EMPTY_QUERY) moveTo(mark);
  return queryEnd;
}

function writeFragment(start: usize, end: usize, options: u32): usize {
  const mark = out;
  writeByte(HASH_SIGN);
  const fragmentEnd = writeComponent(start + 1, end, FRAGMENT);
  const isRoute = out > mark + 1 && (actionOf(FRAGMENT, load<u8>(mark + 1)) & ROUTE) !== 0;
  if (options & DROPS_FRAGMENT && !isRoute) moveTo(mark);
  return options & DECLINES_FRAGMENT ? 0 : fragmentEnd;
}

/** Escapes what RFC 3986 does not allow. It comes last, since the rules sort names as the URL Standard spells them. */
function escapeForUri(key: usize): void {
  const length = out - key;
  const source = key + 3 * length + STRIDE;
  copy(source, key, length);
  moveTo(key);
  for (let at = source; at < source + length; at++) {
    const byte = load<u8>(at);
    const isStray = byte === PERCENT && byteEscapedAt(at, source + length) > 255;
    if (isStray || actionOf(QUERY, byte) & NOT_IN_URI) writeEscape(byte);
    else writeByte(byte);
  }
}

/** Writes the key from `key` to `out`. Gives the row's new flags, or 0 to decline it. */
function writeKey(start: usize, end: usize, key: usize, options: u32, pairs: usize): u32 {
  let at = writeOrigin(start, end, key, options);
  const path = out;
  if (at !== 0) at = inline.always(writePath(at, end));
  if (at === 0 || hasDeclinedPath(path, options) || (options & TRIMS_PATH && !trimPath(path, options))) return 0;
  if (at < end && load<u8>(at) === QUESTION_MARK) at = writeQuery(at, end, options, pairs);
  if (at !== 0 && at < end) at = writeFragment(at, end, options);
  if (at === 0 || (met & NOT_IN_URI && options & DECLINES_UNUSUAL)) return 0;
  const flags = LOCATED | KEYED | VERBATIM | (met & DOUBTED ? DOUBTFUL : 0);
  if (options & KEYS_BY_HOST) return flags;
  if (!(met & NOT_IN_URI && options & WRITES_URI)) return flags | NORMAL;
  escapeForUri(key);
  return flags;
}

/** How many rows the last call of `normalize` has declined or found `DOUBTFUL`. It lists them in `SOME_ROWS`. */
export let declined: u32 = 0;

/**
 * Keys the rows that are `LOCATED`. Keys that differ from their URLs are written from the offset `free` on. Gives the
 * offset at which they end.
 */
export function normalize(columns: usize, bytes: usize, count: u32, free: u32, capacity: u32): u32 {
  const options = load<u32>(OPTIONS);
  declined = 0;
  for (let index: u32 = 0; index < count; index++) {
    const row = columns + 4 * index;
    const start = load<u32>(row, URL_START);
    const length = load<u32>(row, URL_END) - start;
    const fits = length <= MAX_LENGTH && free + ROOM_PER_BYTE * length + 4 * STRIDE <= capacity;
    const isTried = load<u32>(row, FLAGS) === LOCATED && fits;
    const flags: u32 = isTried
      ? writeKey(bytes + start, bytes + start + length, bytes + free, options, columns + PAIRS)
      : 0;
    const keyLength = u32(out - bytes) - free;
    const isOwn =
      flags !== 0 && (!(met & CHANGED) || (keyLength === length && isEqual(bytes + start, bytes + free, length)));
    const isDeclined = flags === 0 || (!isOwn && (options & DECLINES_CHANGE) !== 0);
    if (isDeclined || flags & DOUBTFUL) store<u32>(columns + 4 * declined++, index, SOME_ROWS);
    if (isDeclined) continue;
    const isByHost = (options & KEYS_BY_HOST) !== 0;
    const keyStart = isOwn ? start : free;
    store<u32>(row, isOwn && !isByHost ? flags | OWN : flags, FLAGS);
    store<u32>(row, keyStart + (isByHost ? hostKeyStart : 0), KEY_START);
    store<u32>(row, keyStart + (isByHost ? hostKeyEnd : keyLength), KEY_END);
    if (!isOwn) free += keyLength;
  }
  return free;
}
