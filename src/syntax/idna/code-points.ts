import { DISALLOWED, folded, MAPPED } from "./flags.js";
import { KINDS, MAPPINGS, RUNS } from "./table.js";

const runEnds: number[] = [];
const runFlags: number[] = [];
const mappings = new Map<number, string>();
/** The flags of the BMP, filled in as code points are met. */
const known = /* @__PURE__ */ new Uint16Array(0x10000);

function unpack(): void {
  let [end, code, target] = [0, 0, 0];
  for (const run of RUNS.split(/(?=[A-Z])/)) {
    end += Number.parseInt(run.slice(1) || "1", 36);
    runEnds.push(end);
    runFlags.push(KINDS[run.charCodeAt(0) - 0x41] as number);
  }
  for (const entry of MAPPINGS.split(" ")) {
    const [step = 0, ...steps] = entry.split(",").map((digits) => Number.parseInt(digits, 36));
    let mapping = "";
    for (const next of steps) {
      target += next;
      mapping += String.fromCodePoint(target);
    }
    code += step;
    mappings.set(code, mapping);
  }
}

function lookUp(code: number): number {
  if (runEnds.length === 0) unpack();
  let [low, high] = [0, runEnds.length - 1];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((runEnds[middle] as number) > code) high = middle;
    else low = middle + 1;
  }
  const flags = runFlags[low] === DISALLOWED || mappingOf(code) === String.fromCodePoint(code) ? runFlags[low] : MAPPED;
  if (code < known.length) known[code] = flags as number;
  return flags as number;
}

/** The sum of a code point's flags. */
export function flagsOf(code: number): number {
  return (code < 0x10000 && known[code]) || lookUp(code);
}

/** UTS #46 §5: what a code point maps to, once `flagsOf` has said that it is mapped. */
export function mappingOf(code: number): string {
  return mappings.get(code) ?? folded(String.fromCodePoint(code));
}
