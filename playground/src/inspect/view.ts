import { button, code, field, fill, find, notice } from "../dom.js";
import { EXAMPLES } from "../examples.js";
import { announce, copy } from "../handing.js";
import { choose, edit, go, type State } from "../state.js";
import { inspect } from "./cards.js";
import type { Fixed } from "./problems.js";
import { isStandard, standardOptions } from "./titles.js";
import { canUndo, follow, recordStep, recordTyping, redo, undo } from "./undo.js";

/** Reading a longer input under all the standards would hold up each key, so it waits for a pause. */
const MAX_INSTANT_LENGTH = 5000;
const PAUSE_MS = 200;

const LEFT_OUT =
  "This address holds no identifier. The page leaves out one that is long or may hold a secret, unless its sender presses Share.";

let waiting: number | undefined;
let clicked: EventTarget | null = null;

const problemsCard = (): HTMLElement => find('section[aria-label="Problems"]');

function step(identifier: string): void {
  recordStep(identifier);
  go({ identifier });
}

/** The button that was pressed is replaced, so the focus goes to the one now in its place, which stays where it is. */
function applyFix({ text, detour, isValid }: Fixed): void {
  const buttons = (): Element[] => [...problemsCard().querySelectorAll(".fix")];
  const index = buttons().indexOf(document.activeElement as Element);
  const { top } = problemsCard().getBoundingClientRect();
  step(text);
  const next = buttons()[index] ?? buttons().at(-1) ?? Object.assign(problemsCard(), { tabIndex: -1 });
  (next as HTMLElement).focus({ preventScroll: true });
  scrollBy(0, problemsCard().getBoundingClientRect().top - top);
  const outcome = isValid ? "Fixed." : "Changed, but it is still not valid.";
  announce(detour === undefined ? outcome : `${outcome} A browser now goes somewhere else; Undo takes it back.`);
}

/** Shows what undo or redo gave, with the caret after what has changed. */
function restore(identifier: string | undefined): void {
  if (identifier === undefined) return;
  const { value } = field("identifier");
  let kept = 0;
  while (kept < identifier.length && identifier.at(-1 - kept) === value.at(-1 - kept)) kept++;
  edit({ identifier });
  field("identifier").setSelectionRange(identifier.length - kept, identifier.length - kept);
}

function onKey(event: KeyboardEvent): void {
  if (find("#inspect").hidden) return;
  // The focus moves on to the next fix, which a key that is held would apply too.
  if (event.repeat && event.key === "Enter") event.preventDefault();
  if (!(event.ctrlKey || event.metaKey) || event.altKey) return;
  // On a keyboard without Latin letters, the key's place decides.
  const letter = (/^[ -~]$/.test(event.key) ? event.key : event.code.replace("Key", "")).toLowerCase();
  if (letter !== "z" && !(letter === "y" && event.ctrlKey)) return;
  event.preventDefault();
  restore(letter === "y" || event.shiftKey ? redo() : undo());
}

/** For Undo and Redo in the browser's menus. */
function onBeforeInput(event: InputEvent): void {
  if (!event.inputType.startsWith("history")) return;
  event.preventDefault();
  if (!find("#inspect").hidden) restore(event.inputType === "historyRedo" ? redo() : undo());
}

function onInput(event: Event): void {
  const identifier = field("identifier").value;
  recordTyping(identifier, event as InputEvent);
  edit({ identifier });
}

/** The first click of a double click may put another button under the pointer, which the second is not meant for. */
function ignoreStrayClick(event: MouseEvent): void {
  if (event.detail <= 1) clicked = event.target;
  else if (event.target !== clicked) event.stopPropagation();
}

function render({ identifier, standard: wanted, isLeftOut }: State): void {
  const standard = isStandard(wanted) ? wanted : "whatwg";
  const { verdict, notices, cards } = inspect(identifier, standard, applyFix);
  const unknown = standard === wanted ? undefined : notice("The address names no known standard: ", code(wanted), ".");
  fill("standard", standard);
  find("#verdict").textContent = verdict;
  find("#inspect .notices").replaceChildren(
    ...[unknown, isLeftOut ? notice(LEFT_OUT) : undefined, ...notices].filter((node) => node !== undefined),
  );
  find("#inspection").replaceChildren(...cards);
}

export function showInspect(state: State): void {
  const isTyped = document.activeElement === field("identifier");
  fill("identifier", state.identifier);
  follow(state.identifier);
  // Not `disabled`, which would drop the focus.
  find("#undo").ariaDisabled = String(!canUndo());
  clearTimeout(waiting);
  if (isTyped && state.identifier.length > MAX_INSTANT_LENGTH) waiting = setTimeout(render, PAUSE_MS, state);
  else render(state);
}

field("standard").append(...standardOptions());
field("standard").addEventListener("input", () => choose({ standard: field("standard").value }));
field("identifier").addEventListener("input", onInput);
field("identifier").addEventListener("beforeinput", onBeforeInput);
addEventListener("keydown", onKey);
find("#inspect").addEventListener("click", ignoreStrayClick, { capture: true });
find("#copy-identifier").addEventListener("click", () => copy(field("identifier").value, "the identifier"));
find("#undo").addEventListener("click", () => restore(undo()));
find("#examples").append(
  ...Object.entries(EXAMPLES).map(([label, identifier]) =>
    button(label, () => identifier === field("identifier").value || step(identifier)),
  ),
);
