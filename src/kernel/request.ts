// Writes the URL of a request from its parts, as src/lists/formats/request.ts does, or declines the record. Each part
// of the current record is noted as a start and an end address in the block's scratch room. A start of 0 means that the
// part is absent.
import {
  ESCAPES_PERCENT,
  HAS_QUERY,
  HOST_PART,
  METHOD_PART,
  OTHER_HOST_PART,
  PARTS,
  PORT_PART,
  QUERY_PART,
  RECORD_OPTIONS,
  SCHEME_PART,
  SECURE_PART,
  SITE_HOST,
  SITE_PORT,
  SITE_SCHEME,
  TARGET_PART,
} from "./addresses";
import {
  BACKSLASH,
  COLON,
  copy,
  DASH,
  DOT,
  find,
  HASH_SIGN,
  HTTP_START,
  HTTPS_START,
  hexValue,
  isDigit,
  isLetter,
  PERCENT,
  QUESTION_MARK,
  SLASH,
  SPACE,
  schemeLength,
} from "./bytes";

const UNDERSCORE: u8 = 0x5f;
// Texts as little-endian numbers.
const HTTP: u32 = 0x70747468;
const CONN: u32 = 0x4e4e4f43;
const SPACE_HTT: u32 = 0x54544820;

let parts: usize = 0;

export function clearParts(scratch: usize): void {
  parts = scratch;
  for (let offset: usize = 0; offset < usize(8 * PARTS); offset += 16) v128.store(scratch + offset, i32x4.splat(0));
}

export function setPart(part: u32, start: usize, end: usize): void {
  store<u32>(parts + 8 * part, u32(start));
  store<u32>(parts + 8 * part, u32(end), 4);
}

export function startOf(part: u32): usize {
  return load<u32>(parts + 8 * part);
}

export function endOf(part: u32): usize {
  return load<u32>(parts + 8 * part, 4);
}

/** Logs write "-" for a missing value, so a dash counts as empty. */
function lengthOf(part: u32): usize {
  const length = endOf(part) - startOf(part);
  return length === 1 && load<u8>(startOf(part)) === DASH ? 0 : length;
}

/** Splits a request line, such as "GET /a HTTP/1.1", into the method and the target. False declines the record. */
export function splitRequestLine(): bool {
  const start = startOf(TARGET_PART);
  const end = endOf(TARGET_PART);
  let at = start;
  while (at < end && u32(load<u8>(at)) - 0x41 < 26) at++;
  // " HTTP/1.1" has nine bytes, and " HTTP/2" seven.
  const hasMinor = load<u8>(end - 2) === DOT;
  const version = end - (hasMinor ? 9 : 7);
  if (at === start || at > start + 20 || at + 1 >= version || load<u8>(at) !== SPACE) return false;
  if (load<u32>(version) !== SPACE_HTT || load<u16>(version + 4) !== 0x2f50) return false;
  setPart(METHOD_PART, start, at);
  setPart(TARGET_PART, at + 1, version);
  return isDigit(load<u8>(version + 6)) && isDigit(load<u8>(end - 1));
}

/** Splits a target that is a whole URL into the scheme, the host and the rest. False declines the record. */
export function splitUrl(): bool {
  const start = startOf(TARGET_PART);
  const end = endOf(TARGET_PART);
  const host = start + schemeLength(load<u64>(start));
  const path = find(host, end, SLASH, SLASH);
  setPart(SCHEME_PART, start, host - 3);
  setPart(HOST_PART, host, path);
  setPart(TARGET_PART, path, end);
  return host > start && path > host && path < end;
}

/** Where the letters, digits, dots, dashes and underscores from `start` end. */
export function passHostName(start: usize, end: usize): usize {
  let at = start;
  for (; at < end; at++) {
    const byte = load<u8>(at);
    if (!isLetter(byte) && !isDigit(byte) && byte !== DOT && byte !== DASH && byte !== UNDERSCORE) break;
  }
  return at;
}

export function isPort(start: usize, end: usize): bool {
  for (let at = start; at < end; at++) if (!isDigit(load<u8>(at))) return false;
  return end > start && end <= start + 5;
}

function write(out: usize, start: usize, length: usize): usize {
  copy(out, start, length);
  return out + length;
}

function writeText(out: usize, text: usize): usize {
  return write(out, text + 1, load<u8>(text));
}

function writeScheme(out: usize, is80: bool, is443: bool): usize {
  const length = lengthOf(SCHEME_PART);
  const start = startOf(SCHEME_PART);
  let isSecure = startOf(SECURE_PART) !== 0;
  if (!isSecure && length > 0) {
    isSecure = length === 5 && load<u8>(start + 4) === 0x73;
    if (load<u32>(start) !== HTTP || (length !== 4 && !isSecure)) return 0;
  } else if (!isSecure) {
    if (load<u8>(SITE_SCHEME) > 0) return writeText(out, SITE_SCHEME);
    if (!is80 && !is443) return 0;
    isSecure = is443;
  }
  store<u64>(out, isSecure ? HTTPS_START : HTTP_START);
  return out + 7 + usize(isSecure);
}

function writeOrigin(start: usize): usize {
  const part: u32 = lengthOf(HOST_PART) > 0 ? HOST_PART : OTHER_HOST_PART;
  const host = startOf(part);
  const hostEnd = host + lengthOf(part);
  const nameEnd = passHostName(host, hostEnd);
  const hasOwnPort = nameEnd < hostEnd;
  const port = hasOwnPort ? nameEnd + 1 : startOf(PORT_PART);
  const portLength = hasOwnPort ? hostEnd - port : lengthOf(PORT_PART);
  if (hostEnd === host ? load<u8>(SITE_HOST) === 0 : nameEnd < host + 2 || nameEnd > host + 253) return 0;
  if (
    (hasOwnPort && load<u8>(nameEnd) !== COLON) ||
    ((hasOwnPort || portLength > 0) && !isPort(port, port + portLength))
  )
    return 0;
  const is80 = portLength === 2 && load<u16>(port) === 0x3038;
  const is443 = portLength === 3 && load<u32>(port) << 8 === 0x33343400;

  let out = writeScheme(start, is80, is443);
  if (out === 0) return 0;
  out = hostEnd === host ? writeText(out, SITE_HOST) : write(out, host, nameEnd - host);
  if (portLength === 0 || is80 || is443) return hostEnd === host ? writeText(out, SITE_PORT) : out;
  store<u8>(out, COLON);
  return write(out + 1, port, portLength);
}

/** Undoes a log's double escaping in place, so that "%2520" becomes "%20". Gives the new end. */
function unescapePercent(start: usize, end: usize): usize {
  let out = find(start, end, PERCENT, PERCENT);
  for (let at = out; at < end; at++) {
    const isEscaped = at + 4 < end && load<u32>(at) << 8 === 0x35322500;
    store<u8>(out++, load<u8>(at));
    if (isEscaped && hexValue(load<u8>(at + 3)) < 16 && hexValue(load<u8>(at + 4)) < 16) at += 2;
  }
  return out;
}

/** Writes the URL from `start`, and gives where it ends, or 0. */
export function writeUrl(start: usize): usize {
  const options = load<u32>(RECORD_OPTIONS);
  const target = startOf(TARGET_PART);
  const end = endOf(TARGET_PART);
  const isPath = load<u8>(target) === SLASH;
  if (end <= target || (lengthOf(METHOD_PART) > 0 && load<u32>(startOf(METHOD_PART)) === CONN)) return 0;
  if (!isPath && schemeLength(load<u64>(target)) === 0) return 0;
  if (options & HAS_QUERY && find(target, end, QUESTION_MARK, HASH_SIGN) < end) return 0;
  const path = isPath ? writeOrigin(start) : start;
  if (path === 0) return 0;
  let out = write(path, target, end - target);
  if (lengthOf(QUERY_PART) > 0) {
    store<u8>(out, QUESTION_MARK);
    out = write(out + 1, startOf(QUERY_PART), lengthOf(QUERY_PART));
  }
  if (find(path, out, BACKSLASH, BACKSLASH) < out) return 0;
  return options & ESCAPES_PERCENT ? unescapePercent(path, out) : out;
}
