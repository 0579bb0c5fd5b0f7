// Applies the rules to a path that has been written from `path` to `out`, by the same data as meaning/rules uses.
import {
  DECLINES_EMPTY_SEGMENT,
  DROPS_TRAILING_SLASH,
  ESCAPE_IN_PATH,
  LAST_SEGMENTS,
  MARK,
  PATH_MARKS,
  PATH_START,
} from "./addresses";
import { find, isAt, lanesOf, nextText, SLASH, startsWith } from "./bytes";
import { met, moveTo, out } from "./components";

function hasEmptySegment(path: usize): bool {
  for (let at = path; at < out; at += 16) {
    const found = i8x16.bitmask(v128.and(lanesOf(v128.load(at), SLASH), lanesOf(v128.load(at, 1), SLASH)));
    if (found !== 0) return at + ctz(found) + 1 < out;
  }
  return false;
}

export function hasDeclinedPath(path: usize, options: u32): bool {
  if (met & ESCAPE_IN_PATH || (load<u8>(PATH_START) !== 0 && isAt(path, PATH_START))) return true;
  for (let mark: usize = PATH_MARKS; met & MARK && load<u8>(mark) !== 0; mark = nextText(mark)) {
    const first = load<u8>(mark + 1);
    for (let at = find(path, out, first, first); at < out; at = find(at + 1, out, first, first))
      if (startsWith(at, out, mark)) return true;
  }
  return (options & DECLINES_EMPTY_SEGMENT) !== 0 && hasEmptySegment(path);
}

/** The length of the last segment, if that is one of `LAST_SEGMENTS`; or else 0. */
function listedLength(): u32 {
  const length = clz<u32>(i8x16.bitmask(lanesOf(v128.load(out - 16), SLASH))) - 16;
  for (let name: usize = LAST_SEGMENTS; load<u8>(name) !== 0; name = nextText(name))
    if (load<u8>(name) === length && startsWith(out - length, out, name)) return length;
  return 0;
}

/** Drops trailing slashes and `LAST_SEGMENTS` until none is left to drop. False declines the URL. */
export function trimPath(path: usize, options: u32): bool {
  let length: u32 = 0;
  do {
    // If trailing slashes stay, whether a segment is dropped depends on the segments before it, so TypeScript decides.
    if (length > 0 && !(options & DROPS_TRAILING_SLASH)) return false;
    if (length > 0) moveTo(out - length);
    while (options & DROPS_TRAILING_SLASH && out > path + 1 && load<u8>(out - 1) === SLASH) moveTo(out - 1);
    length = listedLength();
  } while (length > 0);
  return true;
}
