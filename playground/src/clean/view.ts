import { ListError } from "urikit/lists";
import { code, counted, definitions, faultNotice, field, fill, find, notice } from "../dom.js";
import { copy, download } from "../handing.js";
import { choose, edit, go, type State } from "../state.js";
import { cardsOf } from "./cards.js";
import { openFile, watchFile } from "./file.js";
import { type Job, type Outcome, type Reading, run } from "./job.js";
import { PRESETS, RULES } from "./rules.js";
import { commandOf, READINGS, summaryOf } from "./summary.js";
import { inPageTerms } from "./wording.js";

const PAUSE_MS = 120;
const MAX_NOTES = 5;
const OUTPUTS = ["rows", "normal", "urls", "normal-urls"];
const EXTENSIONS = { lines: "txt", csv: "csv", tsv: "tsv", jsonl: "jsonl", cdx: "cdx", log: "log" };

let running = new AbortController();
/** For the input as it is now, so that Copy never takes an older one's result. Undefined if it cannot be read. */
let pending: Promise<Outcome | undefined> = Promise.resolve(undefined);

function jobOf({ text, reading, column, scheme, preset, output }: State): Job {
  const file = openFile();
  return {
    source: file ?? text,
    reading: READINGS.has(reading as Reading) ? (reading as Reading) : undefined,
    column: column.trim() || undefined,
    charset: (file && field("charset").value) || undefined,
    defaultScheme: scheme === "https" ? scheme : undefined,
    rules: PRESETS.get(preset)?.rules ?? [],
    urls: output.includes("urls"),
    normalized: output.includes("normal"),
  };
}

function showOutcome(outcome: Outcome | undefined, summary: string, notices: HTMLElement[], command = ""): void {
  find("#summary").textContent = summary;
  find("#clean .notices").replaceChildren(...notices);
  find("#command").replaceChildren(...(outcome ? ["The same on the command line: ", code(command)] : []));
  find("#cleaning").replaceChildren(...(outcome ? cardsOf(outcome) : []));
  find("#cleaning").ariaBusy = "false";
  for (const id of ["#copy-result", "#download"]) find<HTMLButtonElement>(id).disabled = outcome === undefined;
}

function noticesOf({ notes, reading }: Outcome): HTMLElement[] {
  const messages = [
    ...notes.slice(0, MAX_NOTES).map(({ line, message }) => `Line ${line}: ${inPageTerms(message)}.`),
    notes.length > MAX_NOTES && `${counted(notes.length - MAX_NOTES, "more note")} left out.`,
    (reading === "markup" || reading === "html") &&
      "Only what its elements point to is taken. For links that stand in its text, read it as prose.",
  ];
  return messages.filter((message) => message !== false).map((message) => notice(message));
}

async function clean(job: Job, preset: string, signal: AbortSignal): Promise<Outcome | undefined> {
  await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
  try {
    signal.throwIfAborted();
    const outcome = await run(job, signal);
    signal.throwIfAborted();
    showOutcome(outcome, summaryOf(outcome), noticesOf(outcome), commandOf(job, preset, outcome));
    return outcome;
  } catch (error) {
    if (signal.aborted) return undefined;
    // A DOMException says that the file has changed or gone, or is a folder.
    const isForeseen = error instanceof ListError || error instanceof DOMException;
    showOutcome(undefined, "It could not be read.", [
      isForeseen ? notice(inPageTerms(error.message)) : faultNotice(error),
    ]);
    return undefined;
  }
}

export function showClean(state: State): void {
  const preset = PRESETS.has(state.preset) ? state.preset : "none";
  const output = OUTPUTS.includes(state.output) ? state.output : "rows";
  const { text, column } = state;
  const job = jobOf({ ...state, output });
  const [reading, scheme] = [job.reading ?? "", job.defaultScheme ?? ""];
  for (const [name, value] of Object.entries({ text, column, output, preset, reading, scheme })) fill(name, value);
  find("#preset-does").textContent = PRESETS.get(preset)?.does ?? "";
  find("#rules").hidden = job.rules.length === 0;
  find("#rules div").replaceChildren(definitions(job.rules.map(({ name }) => [name, RULES.get(name)])));
  find("#cleaning").ariaBusy = "true";
  running.abort();
  running = new AbortController();
  pending = clean(job, preset, running.signal);
}

function onResult(selector: string, hand: (text: string, outcome: Outcome) => void): void {
  find(selector).addEventListener("click", async () => {
    const outcome = await pending;
    if (outcome !== undefined) hand(outcome.lines.map((line) => `${line}\n`).join(""), outcome);
  });
}

field("reading").append(...[...READINGS].map(([reading, name]) => new Option(name, reading)));
field("preset").append(...[...PRESETS.keys()].map((name) => new Option(name)));
for (const name of ["text", "column"]) field(name).addEventListener("input", () => edit({ [name]: field(name).value }));
for (const name of ["reading", "scheme", "preset", "output"])
  field(name).addEventListener("input", () => choose({ [name]: field(name).value }));
// How the last input was read says nothing of this one.
watchFile((isNew) => (find("#clean").hidden ? go : choose)(isNew ? { view: "clean", reading: "", column: "" } : {}));
onResult("#copy-result", (text, { lines }) => copy(text, counted(lines.length, "line")));
onResult("#download", (text, { format }) => download(text, `cleaned.${EXTENSIONS[format]}`));
