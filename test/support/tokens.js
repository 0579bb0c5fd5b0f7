/** The pieces that mean something to one of the parsers, from which mutations and long repeats are made. */
export const TOKENS = [
  ..."aaZ019f..//::@@??##%%&&==;,+-_~|\\[](){}<>\"'`*^!$ \t\n\r\0\x7F",
  ..."éßİ日はא١。．／＠℀😀\u00A0\u00AD\u0301\u200D\u202E\uE000\uFFFD",
  "\uD800",
  "\uDC00",
  ...`// ../ ./ /. :// :: %2e %2E %2f %25 %41 %20 %00 %3A %40 %5C %C3 %A9 %C3%A9 %E2%80%AE %FF xn-- 0x 255 :80 C| www.
    .com http: https:// file: mailto: blob: localhost &amp; cfid= &cftoken= ;jsessionid= utm_a= index.html`.split(
    /\s+/,
  ),
];

/** A generator of whole numbers below a bound, the same for the same seed (Mulberry32), and `pick` for lists. */
export function randomFrom(seed) {
  let state = seed;
  function below(bound) {
    state = (state + 0x6d2b79f5) | 0;
    let mixed = Math.imul(state ^ (state >>> 15), state | 1);
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
    return ((mixed ^ (mixed >>> 14)) >>> 0) % bound;
  }
  return { below, pick: (list) => list[below(list.length)] };
}
