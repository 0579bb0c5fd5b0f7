// The names of the options of each kind, so that a job can refuse any other.

const namesIn = (list: string): readonly string[] => list.split(" ");

export const READ_OPTIONS = namesIn("format column charset base onNote defaultScheme baseColumn");
export const KEY_OPTIONS = namesIn(
  "standard base absolute strict encoding maxLength level rules idna defaultScheme baseColumn by follow",
);
export const CONDITIONS = namesIn("scheme host site prefix scope ext match public noTraps block robots agent");

const ROW_OPTIONS = [...KEY_OPTIONS, ...namesIn("invalid where decimal")];
const without = (...names: string[]): string[] => ROW_OPTIONS.filter((name) => !names.includes(name));

/** The options of each job, whether it runs on records or on files. */
export const JOB_OPTIONS = {
  dedupe: [...ROW_OPTIONS, ...namesIn("max prefer onMerge")],
  diff: [...ROW_OPTIONS, ...namesIn("only all")],
  count: [...ROW_OPTIONS, ...namesIn("sum sort top")],
  filter: [...without("by"), ...CONDITIONS, ...namesIn("invert onDrop onNote")],
  join: [...ROW_OPTIONS, ...namesIn("inner full sum")],
  report: namesIn("standard base baseColumn defaultScheme where decimal"),
  redirects: [...without("by", "follow"), ...namesIn("column flatten")],
};
