import { TOKENS } from "../support/tokens.js";

/** The longest run of one repeated piece. It passes the length at which the shortcuts decline. */
const MAX_RUN = 10_000;

/** A seed after a few edits. With `bytes`, the seed and the result hold one byte in each character. */
export function mutate({ below, pick }, seed, bytes) {
  const token = () => (bytes ? Buffer.from(pick(TOKENS)).toString("latin1") : pick(TOKENS));
  const character = () => String.fromCodePoint(below(bytes ? 0x100 : pick([0x80, 0x100, 0x3000, 0x10000, 0x110000])));
  const pieceOf = (text, length) => text.substr(below(text.length + 1), length);
  const run = (text) => {
    const unit = pick([token() + token(), token() + token() + token(), pieceOf(text, 1 + below(8))]);
    return unit.repeat(below(below(20) === 0 ? MAX_RUN : 120) / (unit.length || 1));
  };
  const escaped = () => `%${below(256).toString(16).padStart(2, "0")}`;
  const insertions = [token, token, token, token, character, escaped, () => "", () => pieceOf(seed(), below(40))];

  let text = seed();
  for (let edits = pick([0, 1, 1, 1, 2, 2, 3, 4, 8]); edits > 0; edits--) {
    // Half of the edits fall at a delimiter, where the parsers decide most.
    let start = below(text.length + 1);
    if (below(2) === 0) start += text.slice(start).search(/\W|$/) + below(2);
    const removed = pick([0, 0, 0, 0, 1, 1, 2, below(12), below(text.length + 1)]);
    const old = text.substr(start, removed);
    const kind = below(16);
    const put = kind === 0 ? run(text) : kind === 1 && !bytes ? old.toUpperCase() : pick(insertions)();
    text = text.slice(0, start) + put + text.slice(start + removed);
  }
  return text;
}

/** Removes ever smaller pieces of each text for as long as `fails` holds. */
export async function shrink(texts, fails) {
  let smallest = texts;
  for (let before; before !== smallest; ) {
    before = smallest;
    for (const index of texts.keys()) {
      for (let size = smallest[index].length; size > 0; size >>= 1) {
        for (let start = 0; start < smallest[index].length; ) {
          const shorter = smallest.with(index, smallest[index].slice(0, start) + smallest[index].slice(start + size));
          if (await fails(shorter)) smallest = shorter;
          else start += size;
        }
      }
    }
  }
  return smallest;
}
