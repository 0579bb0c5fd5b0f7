// An overview as text for one screen. This file words and ranks the lines, and screen-fit.ts chooses among them.
import { visible } from "../../meaning/display/visible.js";
import { dedupeCommand, dropCommand, leavesSecrets, placeCommand } from "./commands.js";
import { type ListProblem, type Overview, type Param, type Place, type Places, STEPS, type Step } from "./overview.js";
import { ALWAYS, fitToScreen, LABEL_WIDTH, type Line, type Screen, type Section } from "./screen-fit.js";
import { barOf, fitted, widthOf } from "./terminal-text.js";
import * as Words from "./wording.js";

/** The entries of a ranking have the ranks 0, 1, 2 and so on. The other lines come between those. */
const RANKS = {
  remedy: 0.5,
  suggestedSample: 0.8,
  minorRemedy: 1.5,
  folderCommand: 1.8,
  example: 2.2,
  sample: 2.5,
  placeCommand: 3.5,
  minorExample: 4,
};
/** An entry that stands for little of the list comes this many ranks later. */
const MINOR_DELAY = 2;
const MINOR_SHARE = 0.02;

const MAX_ENTRIES = 8;
/** More parameters that save nothing would only bury the rest. */
const MAX_IDLE_PARAMS = 3;
const SUBFOLDERS_SHOWN = 3;
const BAR_WIDTH = 10;
/** On a narrower screen the words need the room. */
const MIN_COLUMNS_FOR_BARS = 60;

/** A command is never cut, so that it can be pasted. An empty text was too long to suggest, and gives no line. */
function command(text: string, rank: number, needs?: Line): Line[] {
  return text === "" ? [] : [{ text: visible(text), rank, style: "fix", needs }];
}

function entryRank(index: number, part: number, whole: number): number {
  return index === 0 ? ALWAYS : index + (part < MINOR_SHARE * whole ? MINOR_DELAY : 0);
}

class Layout {
  readonly #overview: Overview;
  readonly #width: number;
  readonly #figureWidth: number;
  readonly #hasBars: boolean;

  constructor(overview: Overview, columns: number) {
    this.#overview = overview;
    this.#width = columns - LABEL_WIDTH;
    this.#figureWidth = Words.figure(overview.rows).length;
    this.#hasBars = columns >= MIN_COLUMNS_FOR_BARS;
  }

  sections(): Section[] {
    const { rows, invalid, problems } = this.#overview;
    const others = problems.filter(({ kind }) => kind !== "invalid");
    return [
      ["Rows", [this.#totals()]],
      ["Invalid", problems.filter(({ kind }) => kind === "invalid").flatMap((problem) => this.#invalid(problem))],
      ["Distinct", rows > invalid ? this.#steps() : []],
      ["Sites", this.#places("sites")],
      ["Folders", this.#places("folders")],
      ["Patterns", this.#places("patterns")],
      ["Params", this.#params()],
      ["Problems", others.flatMap((problem) => this.#problem(problem))],
    ];
  }

  /** The start of a line: a figure, and its share of the rows as a bar. */
  #measure(count: number): string {
    const bar = this.#hasBars ? `${barOf(count / this.#overview.rows, BAR_WIDTH)} ` : "";
    return `${Words.figure(count).padStart(this.#figureWidth)} ${bar}`;
  }

  /** A measure, a name and a note. The name is cut to make room for the note, but it keeps half the room. */
  #entry(count: number, name: string, note: string): string {
    const measure = this.#measure(count);
    const room = this.#width - measure.length;
    const shortName = fitted(name, Math.max(room - note.length, Math.ceil(room / 2)));
    return measure + fitted(shortName + note, room, "end");
  }

  #totals(): Line {
    const { rows, invalid, statuses, totals } = this.#overview;
    const figures = [Words.counted(rows, "row"), `${invalid === 0 ? "none" : Words.figure(invalid)} invalid`];
    if (totals.sites > 1) figures.push(Words.counted(totals.sites, "site"));
    figures.push(...Words.statusShares(statuses, rows - invalid).map((pair) => pair.join(" ")));
    const unclassed = Words.unclassedShare(statuses, rows - invalid);
    if (unclassed) figures.push(`no status ${unclassed}`);
    return { text: fitted(figures.join(", "), this.#width, "end"), rank: ALWAYS, style: "bold" };
  }

  /** A preset that merges nothing more shares the line of the step that it builds on. */
  #steps(): Line[] {
    const overview = this.#overview;
    const merging = STEPS.filter((step) => step === "none" || Words.savingOf(overview, step) > 0);
    const crawlLine = merging.includes("crawl") ? "crawl" : "none";
    const idle = STEPS.filter((step) => !merging.includes(step));
    const lines = merging.flatMap((step) => [this.#step(step, step === crawlLine ? idle : []), ...this.#sample(step)]);
    const suggested = Words.suggestedStep(overview);
    const saves = overview.distinct[suggested] < overview.rows - overview.invalid;
    if (saves) return [...lines, ...command(dedupeCommand(suggested, overview), RANKS.remedy)];
    return merging.includes("loose")
      ? [...lines, ...command(dedupeCommand("loose", overview), RANKS.minorRemedy)]
      : lines;
  }

  #step(step: Step, equals: readonly Step[]): Line {
    const overview = this.#overview;
    const saving = Words.savingOf(overview, step);
    const rules = overview.merges[step].flatMap((merge) => merge.rules);
    const causes = [...new Set(step === "none" ? ["repeats", ...rules] : rules)].join(", ") || "other spellings";
    const names = [step, ...equals].map((each) => Words.STEP_NAMES[each]).join(" = ");
    const note = saving > 0 ? `: -${Words.figure(saving)} by ${causes}` : "";
    return { text: fitted(this.#measure(overview.distinct[step]) + names + note, this.#width, "end"), rank: ALWAYS };
  }

  /** Two URLs on one line, as a shell's braces would write them. */
  #sample(step: Step): Line[] {
    const [merge] = this.#overview.merges[step];
    if (merge === undefined) return [];
    const { start, middles, end } = Words.differenceOf(merge.urls);
    const indent = " ".repeat(this.#figureWidth + 1);
    const room = this.#width - indent.length;
    const middle = `{${middles.map((text) => fitted(visible(text), Math.floor(room / 3))).join(",")}}`;
    const tailRoom = Math.max(room - widthOf(visible(start)), Math.floor((3 * room) / 4));
    const tail = fitted(middle + visible(end), tailRoom, "end");
    const text = indent + fitted(visible(start), room - widthOf(tail)) + tail;
    const rank = step === Words.suggestedStep(this.#overview) ? RANKS.suggestedSample : RANKS.sample;
    return [{ text, rank, style: "dim" }];
  }

  #place({ key, count, statuses }: Place, indent = ""): string {
    const notes = Words.statusShares(statuses, count)
      .filter(([name, share]) => name !== "2xx" && share !== "<1%")
      .map((pair) => pair.join(" "));
    const name = indent + Words.readable(key).replace(/^https:\/\//, "");
    return this.#entry(count, name, notes.length > 0 ? ` (${notes.join(", ")})` : "");
  }

  #subfolders(folder: Place, needs: Line): Line[] {
    const overview = this.#overview;
    if (!Words.isLarge(folder, overview)) return [];
    return Words.subfoldersOf(folder, overview)
      .filter(({ count }) => count >= MINOR_SHARE * overview.rows)
      .slice(0, SUBFOLDERS_SHOWN)
      .map((place, index) => ({ text: this.#place(place, "  "), rank: needs.rank + index + 1, needs }));
  }

  #places(kind: Places): Line[] {
    const overview = this.#overview;
    // A place with a single row is shown only if there are few places.
    const showsSingles = kind !== "patterns" && overview.totals[kind] <= MAX_ENTRIES;
    const places = overview[kind].filter(({ count }) => count > 1 || showsSingles).slice(0, MAX_ENTRIES);
    const picked = Words.pickedOf(kind, places, overview);
    const lines: Line[] = [];
    let commands: Line[] = [];
    for (const [index, place] of places.entries()) {
      const line = { text: this.#place(place), rank: entryRank(index, place.count, overview.rows) };
      lines.push(line, ...(kind === "folders" ? this.#subfolders(place, line) : []));
      if (place !== picked) continue;
      const rank = Math.max(line.rank, kind === "folders" ? RANKS.folderCommand : RANKS.placeCommand);
      commands = command(placeCommand(kind, place.key, overview), rank, line);
    }
    return [...lines, ...commands];
  }

  #param({ name, rows, values, saves }: Param): string {
    const saving = saves > 0 ? `; dropping it saves ${Words.figure(saves)}` : "";
    return this.#entry(rows, visible(name), `: ${Words.counted(values, "value")}${saving}`);
  }

  /** The parameter that the command drops is always among those shown. */
  #params(): Line[] {
    const overview = this.#overview;
    const [best] = Words.multipliersOf(overview);
    const lines = overview.params.flatMap((param, index): Line[] => {
      if (param !== best && index >= (param.saves > 0 ? MAX_ENTRIES : MAX_IDLE_PARAMS)) return [];
      const rank = param === best ? ALWAYS : entryRank(index, param.saves, overview.distinct.none);
      return [{ text: this.#param(param), rank }];
    });
    return best ? [...lines, ...command(dropCommand([best.name], overview), RANKS.remedy)] : lines;
  }

  #example(example: string, rank: number, needs?: Line): Line[] {
    if (example === "") return [];
    return [{ text: fitted(`  ${Words.readable(example)}`, this.#width), rank, style: "dim", needs }];
  }

  /** A line for each reason, since each is a sentence. */
  #invalid(problem: ListProblem): Line[] {
    const lines = problem.reasons.flatMap((reason, index) => {
      const text = `${Words.figure(reason.rows).padStart(this.#figureWidth)} ${Words.reasonOf(problem, reason)}`;
      const line: Line = { text: fitted(visible(text), this.#width, "end"), rank: index, style: "warning" };
      return [line, ...this.#example(reason.example, index + RANKS.example, line)];
    });
    return [...lines, ...command(problem.command, RANKS.remedy)];
  }

  #problem(problem: ListProblem): Line[] {
    const reasons = problem.reasons.map((reason) => Words.reasonOf(problem, reason));
    const text = `${Words.findingOf(problem)}: ${reasons.join(", ")}`;
    const isMinor = problem.kind === "status" || problem.kind === "scheme";
    const lines: Line[] = [
      { text: fitted(visible(text), this.#width, "end"), rank: ALWAYS, style: "warning" },
      ...this.#example(problem.reasons[0]?.example ?? "", isMinor ? RANKS.minorExample : RANKS.example),
    ];
    // The caution gets its room before the command, so that nobody runs the command and assumes that all secrets are
    // gone.
    const caution: Line | undefined = leavesSecrets(problem)
      ? { text: fitted("The command may not remove them all.", this.#width, "end"), rank: RANKS.remedy }
      : undefined;
    const remedy = command(problem.command, isMinor ? RANKS.minorRemedy : RANKS.remedy, caution);
    return caution && remedy.length > 0 ? [...lines, caution, ...remedy] : [...lines, ...remedy];
  }
}

export function screenOf(overview: Overview, screen: Screen): string {
  return fitToScreen(new Layout(overview, screen.columns).sections(), screen);
}
