import { ListError } from "urikit/lists";
import { code, counted, definitions, faultNotice, field, fill, find, notice } from "../dom.js";
import { copy, download } from "../handing.js";
import { choose, edit, go, type State } from "../state.js";
import { cardsOf } from "./cards.js";
import { openFile, watchFile } from "./file.js";
import { type Job, type Outcome, type Reading, run } from "./job.js";
import { showOverview } from "./overview.js";
import { remediesFor } from "./remedies.js";
import { contentsOf, fileNameOf, fileOf, textOf } from "./result.js";
import { PRESETS, RULES } from "./rules.js";
import { commandOf, READINGS, summaryOf } from "./summary.js";
import { inPageTerms } from "./wording.js";

const PAUSE_MS = 120;
const MAX_NOTES = 5;
const OUTPUTS = ["rows", "normal", "urls", "normal-urls"];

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
  find<HTMLButtonElement>("#download").disabled = outcome === undefined;
  find("#overview").hidden = outcome === undefined;
  find<HTMLButtonElement>("#copy-result").disabled = outcome === undefined || outcome.foreignLine !== undefined;
}

function noticesOf(job: Job, { notes, reading, column, foreignLine }: Outcome): HTMLElement[] {
  const messages = [
    foreignLine !== undefined &&
      `Line ${foreignLine} is not UTF-8. Download keeps its bytes. To see it as it is meant or to copy it, choose the file's charset.`,
    job.column !== column && `“Column” is not used, since this is read as ${READINGS.get(reading)}.`,
    ...notes.slice(0, MAX_NOTES).map(({ line, message }) => `Line ${line}: ${inPageTerms(message)}.`),
    notes.length > MAX_NOTES && `${counted(notes.length - MAX_NOTES, "more note")} left out.`,
    reading === "html" &&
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
    showOutcome(outcome, summaryOf(outcome), noticesOf(job, outcome), commandOf(job, preset, outcome));
    return outcome;
  } catch (error) {
    const remedies = error instanceof ListError ? await remediesFor(job) : [];
    if (signal.aborted) return undefined;
    // A DOMException says that the file has changed or gone, or is a folder.
    const isForeseen = error instanceof ListError || error instanceof DOMException;
    showOutcome(undefined, "It could not be read.", [
      isForeseen ? notice(inPageTerms(error.message)) : faultNotice(error),
      ...remedies.map((remedy) => notice(remedy)),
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
  find("#rule-list").replaceChildren(definitions(job.rules.map(({ name }) => [name, RULES.get(name)])));
  find("#cleaning").ariaBusy = "true";
  running.abort();
  running = new AbortController();
  pending = clean(job, preset, running.signal);
  showOverview(job, pending, running.signal);
}

function onResult(selector: string, hand: (outcome: Outcome) => void): void {
  find(selector).addEventListener("click", async () => {
    const outcome = await pending;
    if (outcome !== undefined) hand(outcome);
  });
}

field("reading").append(...[...READINGS].map(([reading, name]) => new Option(name, reading)));
field("preset").append(...[...PRESETS.keys()].map((name) => new Option(name)));
for (const name of ["text", "column"]) field(name).addEventListener("input", () => edit({ [name]: field(name).value }));
for (const name of ["reading", "scheme", "preset", "output"])
  field(name).addEventListener("input", () => choose({ [name]: field(name).value }));
// How the last input was read says nothing of this one.
watchFile((isNew) => (find("#clean").hidden ? go : choose)(isNew ? { view: "clean", reading: "", column: "" } : {}));
onResult("#copy-result", (outcome) => outcome.foreignLine === undefined && copy(textOf(outcome), contentsOf(outcome)));
onResult("#download", (outcome) => download(fileOf(outcome), fileNameOf(outcome)));
find("#rules button").addEventListener("click", () => {
  find("#rule-list").toggleAttribute("hidden");
  find("#rules button").ariaExpanded = String(!find("#rule-list").hidden);
});
