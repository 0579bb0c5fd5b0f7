// Fits lines to a screen, by leaving out those that matter least.
import { widthOf } from "./terminal-text.js";

type Style = "bold" | "dim" | "warning" | "fix";

export interface Screen {
  readonly columns: number;
  readonly rows: number;
  paint?(style: Style, text: string): string;
}

export interface Line {
  readonly text: string;
  /** Lines are given room in order of rank, lowest first. Lines of rank `ALWAYS` are shown even if they do not fit. */
  readonly rank: number;
  readonly style?: Style;
  /** This line is shown only if that line is. That line's rank must not be higher. */
  readonly needs?: Line | undefined;
}

/** Its label stands to the left of its first line. */
export type Section = [label: string, lines: readonly Line[]];

export const ALWAYS = 0;
export const LABEL_WIDTH = "Patterns ".length;

function linesThatFit(lines: readonly Line[], { columns, rows }: Screen): Set<Line> {
  const shown = new Set<Line>();
  // The prompt comes after the last line.
  let room = rows - 1;
  for (const line of lines.toSorted((a, b) => a.rank - b.rank)) {
    const height = Math.ceil((LABEL_WIDTH + widthOf(line.text)) / columns);
    if ((line.rank !== ALWAYS && height > room) || (line.needs && !shown.has(line.needs))) continue;
    shown.add(line);
    room -= height;
  }
  return shown;
}

export function fitToScreen(sections: readonly Section[], screen: Screen): string {
  const { paint = (_, text) => text } = screen;
  const allLines = sections.flatMap(([, lines]) => lines);
  const shown = linesThatFit(allLines, screen);
  const labelOf = (name: string): string => (name && paint("bold", name)) + " ".repeat(LABEL_WIDTH - name.length);
  const textOf = ({ text, style }: Line): string => (style ? paint(style, text) : text);
  return sections
    .flatMap(([label, lines]) =>
      lines.filter((line) => shown.has(line)).map((line, index) => labelOf(index === 0 ? label : "") + textOf(line)),
    )
    .join("\n");
}
