// What recheck is asked about a regex.

const ESCAPE_OR_CLASS = String.raw`\\[pPu]\{[^}]*\}|\\.|\[(?:[^\\\]]|\\.)*\]`;
const PIECE = new RegExp(String.raw`${ESCAPE_OR_CLASS}|\{(\d+)(?:,(\d+))?\}`, "gs");
/** A larger count is read as no bound: it can hide a steep cost, and recheck is exact and fast only without it. */
const MAX_COUNT = 8;

/** The source and flags to check. A sticky regex is tried at one place only, which recheck knows as "^". */
export function questionAbout({ source, flags, sticky }) {
  const unbounded = source.replace(PIECE, (piece, least, most = least) =>
    Number(most) > MAX_COUNT ? (least === "0" ? "*" : "+") : piece,
  );
  // Nothing stands before "^", so a lookbehind there is turned round to give it text to read.
  const anchored = `^(?:${unbounded.replace(/^\(\?<=/, "(?=")})`;
  return { source: sticky ? anchored : unbounded, flags: flags.replace(/[dgy]/g, "") };
}

/**
 * The same text for questions that have the same answer. Hundreds differ only in their character sets, and all that
 * backtracking knows of those is which of them, and of the other characters in the pattern, can match the same character.
 */
export function shapeOf({ source, flags }) {
  if (/\\[pP]/.test(source) || flags.includes("i")) return `/${source}/${flags}`;
  const sets = [];
  const skeleton = source.replace(PIECE, (piece) => (piece[0] === "[" ? `[${"#".repeat(sets.push(piece))}]` : piece));
  if (/\\[^\W\d]|[.\u0100-\uFFFF]/.test(skeleton)) return `/${source}/${flags}`;

  // No set begins or ends anywhere else: Latin-1, the spaces of \s, and each character that the pattern names.
  const named = [...source.matchAll(/\\u\{(\w+)\}|\\u(\w{4})|[^\0-\xFF]/gu)].map(([written, long, short = long]) =>
    short === undefined ? written.codePointAt(0) : Number.parseInt(short, 16),
  );
  const points = [...Array(0x101).keys(), 0x2028, ...named.flatMap((point) => [point - 1, point, point + 1])];
  const tests = sets.map((set) => new RegExp(set, flags));
  const kinds = points
    .filter((point) => point >= 0 && point <= 0x10ffff)
    .map((point) => String.fromCodePoint(point))
    .map((unit) => (isLiteral(unit, skeleton) ? unit : "") + tests.map((set) => Number(set.test(unit))).join(""));
  return [skeleton, flags, ...[...new Set(kinds)].sort()].join(" ");
}

/** Whether the pattern holds this character for itself, and not as syntax. */
function isLiteral(unit, skeleton) {
  return skeleton.replace(/(\\.)|\(\?<?[:=!]|\[#*\]|[()|*+?^$]/g, "$1").includes(unit);
}
