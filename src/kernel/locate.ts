// Finds the identifiers of lines, by the description of their format in addresses.ts. This is a shortcut: for each row
// that `normalize` then keys, it finds the same identifier as the format's `Syntax.read`. The fuzzer checks that.
import { END, FLAGS, LOCATED, PAIRS, START, URL_END, URL_START } from "../lists/block-layout";
import {
  BUILDS_URL,
  COMBINED,
  JSON_OBJECT,
  RECORD_KIND,
  RECORD_OPTIONS,
  REQUEST_LINE,
  TARGET_PART,
  WHOLE_URL,
} from "./addresses";
import { CR, LF, SPACE, STRIDE } from "./bytes";
import { splitCombined, splitFields } from "./fields";
import { findMembers, unescapeMembers } from "./json";
import { clearParts, endOf, splitRequestLine, splitUrl, startOf, writeUrl } from "./request";

/** Room for the longest scheme, host and port that may be put before a request's path. */
const SITE_BYTES: u32 = 3 * 256;

/**
 * Flags the rows whose identifiers it finds as `LOCATED`. Identifiers that must be built from parts are written from
 * the offset `free` on. Gives the offset at which they end.
 */
export function locate(columns: usize, bytes: usize, count: u32, free: u32, capacity: u32): u32 {
  const kind = load<u32>(RECORD_KIND);
  const options = load<u32>(RECORD_OPTIONS);
  for (let row = columns; row < columns + 4 * count; row += 4) {
    const start = bytes + load<u32>(row, START);
    const end = bytes + load<u32>(row, END);
    const hasLineEnd = load<u8>(end) === LF || load<u8>(end) === CR;
    // Comments start with "#", and the directives of CDXJ with "!" or "@".
    const first = load<i8>(start);
    const isEntry = first > 0x23 ? first !== 0x40 : first === 0x22 && kind !== JSON_OBJECT;
    const fits = free + 2 * u32(end - start) + SITE_BYTES + 2 * STRIDE < capacity;
    if (load<u32>(row, FLAGS) !== 0 || !hasLineEnd || !isEntry || !fits || load<u8>(start + 1) < SPACE) continue;

    clearParts(columns + PAIRS);
    let out = bytes + free;
    if (kind === JSON_OBJECT) out = findMembers(start, end) ? unescapeMembers(out) : 0;
    else if (!(kind === COMBINED ? splitCombined(start, end) : splitFields(start, end))) continue;
    if (out === 0 || startOf(TARGET_PART) === 0) continue;
    if ((options & REQUEST_LINE && !splitRequestLine()) || (options & WHOLE_URL && !splitUrl())) continue;

    const urlStart = options & BUILDS_URL ? out : startOf(TARGET_PART);
    const urlEnd = options & BUILDS_URL ? writeUrl(out) : endOf(TARGET_PART);
    if (urlEnd === 0) continue;
    free = u32(max(out, urlEnd) - bytes);
    store<u32>(row, u32(urlStart - bytes), URL_START);
    store<u32>(row, u32(urlEnd - bytes), URL_END);
    store<u32>(row, LOCATED, FLAGS);
  }
  return free;
}
