// RFC 3492, with the parameters of its §5 and the names of its §6.
const BASE = 36;
const T_MIN = 1;
const T_MAX = 26;
const SKEW = 38;
const DAMP = 700;
const INITIAL_BIAS = 72;
const INITIAL_N = 0x80;
const MAX_INT = 0x7fffffff;
const NO_CODE_POINT = 0x110000;
const DIGITS = "abcdefghijklmnopqrstuvwxyz0123456789";

/** §6.1 */
function adapt(delta: number, count: number, isFirst: boolean): number {
  let scaled = (delta / (isFirst ? DAMP : 2)) | 0;
  scaled += (scaled / count) | 0;
  let k = 0;
  for (; scaled > ((BASE - T_MIN) * T_MAX) >> 1; k += BASE) scaled = (scaled / (BASE - T_MIN)) | 0;
  return k + ((((BASE - T_MIN + 1) * scaled) / (scaled + SKEW)) | 0);
}

const threshold = (k: number, bias: number): number => Math.min(Math.max(k - bias, T_MIN), T_MAX);

/** §6.2, of lower-case ASCII. Null is failure. */
export function decodePunycode(text: string): string | null {
  const basicLength = Math.max(0, text.lastIndexOf("-"));
  const output = [...text.slice(0, basicLength)];
  let [n, i, bias] = [INITIAL_N, 0, INITIAL_BIAS];
  for (let at = basicLength > 0 ? basicLength + 1 : 0; at < text.length; ) {
    const before = i;
    for (let w = 1, k = BASE; ; k += BASE) {
      const digit = at < text.length ? DIGITS.indexOf(text.charAt(at++)) : -1;
      i += digit * w;
      if (digit < 0 || i > MAX_INT) return null;
      if (digit < threshold(k, bias)) break;
      w *= BASE - threshold(k, bias);
    }
    const count = output.length + 1;
    bias = adapt(i - before, count, before === 0);
    n += Math.floor(i / count);
    i %= count;
    if (n > 0x10ffff || (n >= 0xd800 && n <= 0xdfff)) return null;
    output.splice(i++, 0, String.fromCodePoint(n));
  }
  return output.join("");
}

/** §6.3, of `text[start, end)`. It adds the code units to `output`, and gives false on overflow. */
export function writePunycode(text: string, start: number, end: number, output: number[]): boolean {
  const input: number[] = [];
  let n = NO_CODE_POINT;
  let basicLength = 0;
  for (let index = start; index < end; index++) {
    const code = text.codePointAt(index) as number;
    if (code > 0xffff) index++;
    input.push(code);
    if (code >= INITIAL_N) n = Math.min(n, code);
    else {
      output.push(code);
      basicLength++;
    }
  }
  if (basicLength > 0) output.push(0x2d);
  let delta = (n - INITIAL_N) * (basicLength + 1);
  let bias = INITIAL_BIAS;
  for (let h = basicLength; h < input.length; ) {
    // The next code point to handle is found on the same pass.
    let m = NO_CODE_POINT;
    for (const code of input) {
      if (code < n) delta++;
      else if (code > n) m = Math.min(m, code);
      else {
        if (delta > MAX_INT) return false;
        let q = delta | 0;
        for (let k = BASE, t = threshold(k, bias); q >= t; k += BASE, t = threshold(k, bias)) {
          output.push(DIGITS.charCodeAt(t + ((q - t) % (BASE - t))));
          q = ((q - t) / (BASE - t)) | 0;
        }
        output.push(DIGITS.charCodeAt(q));
        bias = adapt(delta | 0, h + 1, h === basicLength);
        delta = 0;
        h++;
      }
    }
    if (m < NO_CODE_POINT) delta += 1 + (m - n - 1) * (h + 1);
    n = m;
  }
  return true;
}
