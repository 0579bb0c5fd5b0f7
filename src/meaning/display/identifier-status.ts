import { STATUS_RUNS } from "./tables.js";

// Allowed by UTS #39, but not by Chromium: what passes for a quotation mark, a hyphen or a dot, a letter that some
// fonts leave blank, and the blocks of Pinyin, of Latin for transcription, and of polytonic Greek.
const WITHDRAWN = /[':\u02BB\u02BC\u058A\u2010\u2019\u2027\u30A0\u0620\u01CD-\u01DC\u1E00-\u1E9B\u1F00-\u1FFF]/;

let runEnds: number[] | undefined;

function unpack(): number[] {
  let end = 0;
  return STATUS_RUNS.split(" ").map((length) => {
    end += Number.parseInt(length, 36);
    return end;
  });
}

/** UTS #39 §3.1: whether a character is in the General Security Profile, as Chromium narrows it. */
export function isAllowed(character: string): boolean {
  runEnds ??= unpack();
  const codePoint = character.codePointAt(0) ?? 0;
  let run = 0;
  let past = runEnds.length;
  while (run < past) {
    const middle = (run + past) >> 1;
    if ((runEnds[middle] ?? 0) <= codePoint) run = middle + 1;
    else past = middle;
  }
  return run % 2 === 1 && !WITHDRAWN.test(character);
}
