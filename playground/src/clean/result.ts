// The result as it leaves the page.
import { counted } from "../dom.js";
import type { Outcome } from "./job.js";

export const fileNameOf = ({ head }: Outcome): string => `cleaned.${head?.extension ?? "txt"}`;

/** With the header. */
export function linesOf({ head, kept }: Outcome): string[] {
  const lines = kept.map(({ text }) => text);
  return head?.header === undefined ? lines : [head.header, ...lines];
}

/** What the command prints. */
export function textOf(outcome: Outcome): string {
  return linesOf(outcome)
    .map((line) => `${line}\n`)
    .join("");
}

/** What the command writes to a file. */
export function fileOf({ head, kept }: Outcome): Blob {
  const lineEnd = head?.lineEnd ?? "\n";
  const rows = kept.flatMap(({ text, bytes }) => (bytes ? [bytes, lineEnd] : text + lineEnd));
  return new Blob([head?.start ?? "", ...rows] as BlobPart[]);
}

/** Such as "12 rows and the header". */
export function contentsOf({ head, kept }: Outcome): string {
  if (head === undefined) return counted(kept.length, "URL");
  return counted(kept.length, "row") + (head.header === undefined ? "" : " and the header");
}
