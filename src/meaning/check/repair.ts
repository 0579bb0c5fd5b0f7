import type { Problem } from "../../syntax/core/problem.js";

// A check reports 100 problems at most, and one fix can uncover another.
const MAX_ROUNDS = 64;

/** Applies the fixes that `examine` offers, and gives the text with the problems that remain in it. */
export function repair(input: string, examine: (text: string) => Problem[]): { text: string; problems: Problem[] } {
  let text = input;
  for (let round = 0; ; round++) {
    const problems = examine(text);
    let repaired = "";
    let done = 0;
    for (const { start, end, fix } of problems.toSorted((a, b) => a.start - b.start)) {
      if (fix === undefined || start < done) continue;
      repaired += text.slice(done, start) + fix;
      done = end;
      // What stood at the start may have made the standard misread the rest, whose fixes then wait for the next round.
      if (start === 0) break;
    }
    repaired += text.slice(done);
    if (repaired === text || round === MAX_ROUNDS) return { text, problems };
    text = repaired;
  }
}
