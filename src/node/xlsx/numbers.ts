// A date is stored as a number, and only the cell's format shows that it is a date. Sections are those of ECMA-376 Part
// 1.

export type NumberKind = "number" | "date" | "time" | "date-time" | "elapsed";

/** §18.8.30, with the formats of Chinese, Japanese, Korean and Thai. */
const BUILT_IN: [first: number, last: number, kind: NumberKind][] = [
  [14, 17, "date"],
  [18, 21, "time"],
  [22, 22, "date-time"],
  [32, 33, "time"],
  [27, 36, "date"],
  [46, 46, "elapsed"],
  [45, 47, "time"],
  [50, 58, "date"],
  [71, 74, "date"],
  [77, 77, "date-time"],
  [79, 79, "elapsed"],
  [75, 80, "time"],
  [81, 81, "date"],
];

const DAY = 86_400_000;
const YEAR_10000 = Date.UTC(10_000, 0);

/** §18.8.31 */
export function numberKind(id: number, code: string | undefined): NumberKind {
  if (code === undefined) return BUILT_IN.find(([first, last]) => id >= first && id <= last)?.[2] ?? "number";
  const bare = code.replace(/"[^"]*"|[\\_*]./g, "");
  if (/\[(?:h+|m+|s+)\]/i.test(bare)) return "elapsed";
  const letters = bare.replace(/\[[^[\]]*\]|general/gi, "");
  if (/[hs]/i.test(letters)) return /[yd]/i.test(letters) ? "date-time" : "time";
  return /[ymd]/i.test(letters) ? "date" : "number";
}

/**
 * A stored number as text, or undefined if `stored` is not a number. A date keeps even the parts that its format hides.
 */
export function numberText(stored: string, kind: NumberKind, is1904: boolean): string | undefined {
  if (kind === "number" && /^-?\d+$/.test(stored)) return stored;
  const value = Number(stored);
  if (!Number.isFinite(value) || stored.trim() === "") return undefined;
  const date = kind === "number" || value < 0 ? undefined : dateText(value, kind, is1904);
  // Spreadsheets keep 15 digits; the rest is noise of the binary form.
  return date ?? String(Number.isSafeInteger(value) ? value : Number(value.toPrecision(15)));
}

/** §18.17.4 */
function dateText(serial: number, kind: NumberKind, is1904: boolean): string | undefined {
  const milliseconds = Math.round(serial * DAY);
  const days = Math.floor(milliseconds / DAY);
  // The 1900 system counts a 29 February 1900, as day 60.
  const epoch = is1904 ? Date.UTC(1904, 0, 1) : Date.UTC(1899, 11, days < 60 ? 31 : 30);
  if (epoch + milliseconds >= YEAR_10000) return undefined;
  const iso = new Date(epoch + milliseconds).toISOString();
  const date = days === 60 && !is1904 ? "1900-02-29" : iso.slice(0, 10);
  const time = iso.slice(11, milliseconds % 1000 === 0 ? 19 : 23);
  if (kind === "elapsed") return String(Math.floor(milliseconds / 3_600_000)).padStart(2, "0") + time.slice(2);
  if (days === 0 && (kind === "time" || !is1904)) return time;
  return kind === "date" && milliseconds % DAY === 0 ? date : `${date}T${time}`;
}
