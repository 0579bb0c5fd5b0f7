import type { Block } from "../block.js";
import {
  BLANK,
  DIRECTIVE,
  DOUBTFUL,
  INVALID,
  KEYED,
  LOCATED,
  MAX_ROWS,
  NORMAL,
  OWN,
  PASSIVE,
  UNMET,
  VERBATIM,
} from "../block-layout.js";
import { decode } from "../bytes.js";
import type { Needs } from "../jobs/job.js";
import type { Row } from "../row.js";
import { invalidKeyOf, isPassive, type Keyer } from "./keyer.js";

/** Calls `step` for each index below `count`. A watchdog may interrupt a step and repeat it. */
export type Each = (
  count: number,
  step: (index: number) => void,
  rowAt: (index: number) => Row,
) => void | Promise<void>;

const ALL_ROWS = new Uint32Array(MAX_ROWS).map((_, index) => index);

export const eachInTurn: Each = (count, step) => {
  for (let index = 0; index < count; index++) step(index);
};

/**
 * Computes flags and keys for the rows that the kernel `declined`. For the other rows, it applies whatever the kernel
 * cannot: further rules, `by` and the conditions.
 */
export async function keyBlock(
  block: Block,
  declined: Uint32Array | undefined,
  keyer: Keyer,
  { invalidKey }: Needs,
  each: Each,
): Promise<void> {
  const indices = declined && !keyer.finishesKeys ? declined : ALL_ROWS.subarray(0, block.count);
  const spanText = keyer.finishesKeys ? block.spanReader() : undefined;
  const { testsBeforeRules } = keyer;
  // A step writes only to these three arrays, so that it is safe to repeat.
  const keys = new Array<string | undefined>(indices.length);
  const flags = new Int32Array(indices.length);
  const lengths = new Int32Array(indices.length).fill(-1);

  function keyRow(at: number, row: Row | null): void {
    const key = row === null || isPassive(row) ? null : keyer.keyOfRow(row);
    const verbatim = row?.isVerbatim ? VERBATIM : 0;
    if (row === null || key === null) {
      const kind = row === null ? BLANK : isPassive(row) ? PASSIVE | (row.isDirective ? DIRECTIVE : 0) : INVALID;
      keys[at] = kind === INVALID ? invalidKeyOf(invalidKey, row?.url, row?.problem) : undefined;
      flags[at] = kind | verbatim | (keys[at] === undefined ? 0 : KEYED);
      return;
    }
    const own = key === row.url && keyer.project === undefined ? OWN : 0;
    keys[at] = key;
    flags[at] = KEYED | verbatim | own | (keyer.unmetCondition(key, row) ? UNMET : 0);
  }

  function step(at: number): void {
    const index = indices[at] as number;
    const begun = block.flags[index] as number;
    flags[at] = begun;
    if (begun & BLANK) return;
    const isKeyed = begun & KEYED && !isLookalike(block, index, keyer);
    const uri = isKeyed ? spanText?.(block.keyStarts[index] as number, block.keyEnds[index] as number) : undefined;
    if (!isKeyed || (uri !== undefined && !keyer.otherRulesLeave(uri))) {
      keyRow(at, block.rowAt(index));
      return;
    }
    flags[at] = begun & ~DOUBTFUL;
    if (uri === undefined) return;
    const url = testsBeforeRules && !(begun & OWN) ? urlAt(block, index) : undefined;
    const key = keyer.project?.(uri);
    // Many keys are a prefix of the normal form, which is already in the block, so only their length is stored.
    if (key !== undefined && (key === uri || key === uri.slice(0, key.length))) lengths[at] = key.length;
    else keys[at] = key;
    flags[at] =
      (keyer.project ? LOCATED | KEYED | VERBATIM : begun & ~DOUBTFUL) | (keyer.unmetCondition(uri, url) ? UNMET : 0);
  }

  await each(indices.length, step, (at) => block.rowAt(indices[at] as number) as Row);
  block.rows = block.count;
  for (let at = 0; at < indices.length; at++) {
    const index = indices[at] as number;
    const isNormal = keyer.form === "normal" && keys[at] !== undefined;
    block.flags[index] = (flags[at] as number) | (isNormal ? NORMAL : 0);
    if (lengths[at] !== -1) block.keyEnds[index] = (block.keyStarts[index] as number) + (lengths[at] as number);
    if (block.has(index, BLANK)) block.rows--;
    if (block.has(index, INVALID)) block.invalidRows++;
  }
  writeKeys(block, indices, keys);
}

function urlAt(block: Block, index: number): string {
  return decode(block.buffer.subarray(block.urlStarts[index], block.urlEnds[index]));
}

function isLookalike(block: Block, index: number, keyer: Keyer): boolean {
  if (!block.has(index, DOUBTFUL)) return false;
  return keyer.context.problemIn(urlAt(block, index), block.origin.layout) !== undefined;
}

/** The keys are encoded together, since each call of the encoder is slow. */
function writeKeys(block: Block, indices: Uint32Array, keys: readonly (string | undefined)[]): void {
  const text = keys.join("");
  let end = block.length;
  block.write(text);
  const isAscii = block.length - end === text.length;
  if (!isAscii) block.length = end;
  for (let at = 0; at < keys.length; at++) {
    const key = keys[at];
    if (key === undefined) continue;
    if (!isAscii) block.write(key);
    block.keyStarts[indices[at] as number] = end;
    end = isAscii ? end + key.length : block.length;
    block.keyEnds[indices[at] as number] = end;
  }
}

/** Makes each record its own key, as the lines of a key file are. */
export function takeAsKeys(block: Block): void {
  block.keyStarts.set(block.starts.subarray(0, block.count));
  block.keyEnds.set(block.ends.subarray(0, block.count));
  block.flags.fill(KEYED, 0, block.count);
}
