// An overview as text that fits one screen. Each line has a rank, and the lines of the lowest ranks are shown.
import { visible } from "../../meaning/display/visible.js";
import { dedupeCommand, dropCommand, placeCommand } from "./commands.js";
import { type ListProblem, type Overview, type Place, type Places, STEPS, type Step } from "./overview.js";
import { barOf, fitted, widthOf } from "./terminal-text.js";
import * as Words from "./wording.js";

export interface Screen {
  readonly columns: number;
  readonly rows: number;
  paint?(style: "bold" | "dim" | "warning" | "fix", text: string): string;
}

interface Line {
  /** The name of its section. */
  readonly label?: string;
  readonly text: string;
  readonly rank: number;
  readonly style?: "bold" | "dim" | "warning" | "fix";
}

const GUTTER = "Patterns ".length;
const BAR_WIDTH = 10;
const MAX_ENTRIES = 8;
/** A folder with more of the rows than this says little, so its subfolders are shown in its place. */
const DOMINANT_SHARE = 0.6;

class Layout {
  readonly #overview: Overview;
  readonly #width: number;
  readonly #figureWidth: number;

  constructor(overview: Overview, columns: number) {
    this.#overview = overview;
    this.#width = columns - GUTTER;
    this.#figureWidth = Words.figure(overview.rows).length;
  }

  lines(): Line[] {
    const overview = this.#overview;
    const { rows, invalid, statuses, problems, sites, patterns } = overview;
    const shares = Words.statusShares(statuses, rows - invalid).map((pair) => pair.join(" "));
    const figures = [
      Words.counted(rows, "row"),
      `${invalid === 0 ? "none" : Words.figure(invalid)} invalid`,
      ...shares,
    ];
    const ofKinds = (isInvalid: boolean): Line[] =>
      problems.filter(({ kind }) => (kind === "invalid") === isInvalid).flatMap((each) => this.#problem(each));
    return [
      ...labelled("Rows", [
        { text: fitted(figures.join(", "), this.#width), rank: 0, style: "bold" },
        ...ofKinds(true),
      ]),
      ...labelled("Distinct", rows > invalid ? this.#steps() : []),
      ...labelled("Sites", this.#places("sites", sites)),
      ...labelled("Folders", this.#places("folders", this.#folders())),
      ...labelled(
        "Patterns",
        this.#places(
          "patterns",
          patterns.filter(({ count }) => count > 1),
        ),
      ),
      ...labelled("Params", this.#params()),
      ...labelled("Problems", ofKinds(false)),
    ];
  }

  #bar(count: number, whole: number): string {
    return `${Words.figure(count).padStart(this.#figureWidth)} ${barOf(count / (whole || 1), BAR_WIDTH)} `;
  }

  #steps(): Line[] {
    const overview = this.#overview;
    const suggested = Words.suggestedStep(overview);
    const lines = STEPS.flatMap((step): Line[] => {
      const saving = Words.savingOf(overview, step);
      const rules = [...new Set(overview.merges[step].flatMap((merge) => merge.rules))].join(", ");
      const start = this.#bar(overview.distinct[step], overview.rows) + Words.STEP_NAMES[step].padEnd(9);
      const cause = step === "none" && saving > 0 ? ["repeats", rules].filter(Boolean).join(", ") : rules;
      const text = start + (saving === 0 ? "" : `-${Words.figure(saving)} by ${cause || "other spellings"}`);
      return [{ text: fitted(text.trimEnd(), this.#width, "end"), rank: 0 }, ...this.#sample(step, suggested)];
    });
    const saves = overview.distinct[suggested] < overview.rows - overview.invalid;
    return saves ? [...lines, command(dedupeCommand(suggested, overview), 0)] : lines;
  }

  /** Two URLs on one line, as a shell's braces would write them. */
  #sample(step: Step, suggested: Step): Line[] {
    const [merge] = this.#overview.merges[step];
    if (merge === undefined) return [];
    const { start, middles, end } = Words.differenceOf(merge.urls);
    const indent = " ".repeat(this.#figureWidth + 1);
    const room = this.#width - indent.length;
    const middle = `{${middles.map((text) => Words.shortened(text, room / 3)).join(",")}}`;
    const tail = fitted(visible(middle + end), Math.floor((3 * room) / 4), "end");
    const text = indent + fitted(visible(start), room - widthOf(tail)) + tail;
    return [{ text, rank: step === suggested ? 1.5 : 2.5, style: "dim" }];
  }

  #folders(): Place[] {
    const { rows } = this.#overview;
    const folders = this.#overview.folders.filter(({ count }) => count > 1 || rows < 20);
    const [first] = folders;
    if (first === undefined || first.count < DOMINANT_SHARE * rows) return folders;
    return [...folders, ...Words.subfoldersOf(first, this.#overview)].sort((a, b) => b.count - a.count);
  }

  #places(kind: Places, places: readonly Place[]): Line[] {
    const overview = this.#overview;
    const lines = places.slice(0, MAX_ENTRIES).map(({ key, count, statuses }, index): Line => {
      const start = this.#bar(count, overview.rows);
      const notes = Words.statusShares(statuses, count).flatMap(([name, share]) =>
        name === "2xx" || share === "<1%" ? [] : `${name} ${share}`,
      );
      const more =
        index === 0 && kind === "sites" && overview.totals.sites > 1
          ? [`of ${Words.figure(overview.totals.sites)} sites`]
          : [];
      const end = notes.length + more.length > 0 ? ` (${[...notes, ...more].join(", ")})` : "";
      const name = Words.readable(key).replace(/^https:\/\//, "");
      const isMinor = count < overview.rows / 50;
      return {
        text: start + fitted(name, this.#width - start.length - end.length) + end,
        rank: index && index + (isMinor ? 2 : 0.2),
      };
    });
    const first = Words.pickedOf(kind, places);
    const acts = first && overview.totals[kind] > 1;
    return acts ? [...lines, command(placeCommand(kind, first.key, overview), kind === "folders" ? 2 : 3.5)] : lines;
  }

  #params(): Line[] {
    const overview = this.#overview;
    const lines = overview.params.slice(0, MAX_ENTRIES).map((param, index): Line => {
      const { name, rows, values, saves } = param;
      const start = this.#bar(rows, overview.rows);
      const end = `: ${Words.counted(values, "value")}${saves > 0 ? `; dropping it saves ${Words.figure(saves)}` : ""}`;
      const text = start + fitted(visible(name), this.#width - start.length - end.length) + end;
      return { text, rank: index && index + (param.saves >= overview.distinct.none / 100 ? 0 : 2) };
    });
    const [best] = Words.multipliersOf(overview);
    return best ? [...lines, command(dropCommand([best.name], overview), 0.5)] : lines;
  }

  #problem(problem: ListProblem): Line[] {
    const reasons = problem.reasons.map((each) => Words.reasonOf(problem, each));
    const text = `${Words.findingOf(problem)}: ${reasons.join(problem.kind === "invalid" ? "; " : ", ")}`;
    const example = `  ${Words.readable(problem.reasons[0]?.example ?? "")}`;
    const isGrave = problem.kind !== "status" && problem.kind !== "scheme";
    return [
      { text: fitted(visible(text), this.#width, "end"), rank: 0, style: "warning" },
      ...(example.trim()
        ? [{ text: fitted(example, this.#width), rank: isGrave ? 2.2 : 4, style: "dim" as const }]
        : []),
      command(problem.command, isGrave ? 0.6 : 1.8),
    ];
  }
}

/** A command is never cut, so that it can be pasted. */
function command(text: string, rank: number): Line {
  return { text: visible(text), rank: text === "" ? Number.POSITIVE_INFINITY : rank, style: "fix" };
}

function labelled(label: string, lines: readonly Line[]): Line[] {
  return lines.map((line, index) => (index === 0 ? { ...line, label } : line));
}

export function screenOf(overview: Overview, { columns, rows, paint = (_, text) => text }: Screen): string {
  const lines = new Layout(overview, columns).lines();
  const shown = new Set<Line>();
  // The prompt comes after the last line.
  let room = rows - 1;
  for (const line of lines.toSorted((a, b) => a.rank - b.rank)) {
    const height = Math.ceil((GUTTER + widthOf(line.text)) / columns);
    if (line.rank > 0 && (height > room || line.rank === Number.POSITIVE_INFINITY)) continue;
    shown.add(line);
    room -= height;
  }
  return lines
    .filter((line) => shown.has(line))
    .map(
      ({ label = "", text, style }) =>
        (label ? paint("bold", label) : "") + " ".repeat(GUTTER - label.length) + (style ? paint(style, text) : text),
    )
    .join("\n");
}
