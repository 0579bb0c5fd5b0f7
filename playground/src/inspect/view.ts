import { button, code, field, fill, find, notice } from "../dom.js";
import { EXAMPLES } from "../examples.js";
import { announce, copy } from "../handing.js";
import { choose, edit, go, type State } from "../state.js";
import { inspect } from "./cards.js";
import type { Fixed } from "./problems.js";
import { isStandard, standardOptions } from "./titles.js";

/** Reading a longer input under all the standards would hold up each key, so it waits for a pause. */
const MAX_INSTANT_LENGTH = 5000;
const PAUSE_MS = 200;

let waiting: number | undefined;

const problemsCard = (): HTMLElement => find('section[aria-label="Problems"]');

/** The button that was pressed is replaced, so the focus goes to the one now in its place, which stays where it is. */
function applyFix({ text, detour }: Fixed): void {
  const buttons = (): Element[] => [...problemsCard().querySelectorAll("button")];
  const index = buttons().indexOf(document.activeElement as Element);
  const { top } = problemsCard().getBoundingClientRect();
  go({ identifier: text });
  const next = buttons()[index] ?? buttons().at(-1) ?? Object.assign(problemsCard(), { tabIndex: -1 });
  (next as HTMLElement).focus({ preventScroll: true });
  scrollBy(0, problemsCard().getBoundingClientRect().top - top);
  announce(detour === undefined ? "Fixed." : "Fixed. A browser now goes somewhere else; Undo takes it back.");
}

function render({ identifier, standard: wanted }: State): void {
  const standard = isStandard(wanted) ? wanted : "whatwg";
  const { verdict, notices, cards } = inspect(identifier, standard, applyFix);
  const unknown = standard === wanted ? undefined : notice("The address names no known standard: ", code(wanted), ".");
  fill("standard", standard);
  find("#verdict").textContent = verdict;
  find("#inspect .notices").replaceChildren(...[unknown, ...notices].filter((node) => node !== undefined));
  find("#inspection").replaceChildren(...cards);
}

export function showInspect(state: State): void {
  const isTyped = document.activeElement === field("identifier");
  fill("identifier", state.identifier);
  // Not `disabled`, which would drop the focus.
  find("#undo").ariaDisabled = String(!state.canUndo);
  clearTimeout(waiting);
  if (isTyped && state.identifier.length > MAX_INSTANT_LENGTH) waiting = setTimeout(render, PAUSE_MS, state);
  else render(state);
}

field("standard").append(...standardOptions());
field("standard").addEventListener("input", () => choose({ standard: field("standard").value }));
field("identifier").addEventListener("input", () => edit({ identifier: field("identifier").value }));
find("#copy-identifier").addEventListener("click", () => copy(field("identifier").value, "the identifier"));
find("#undo").addEventListener("click", () => find("#undo").ariaDisabled === "true" || history.back());
find("#examples").append(
  ...Object.entries(EXAMPLES).map(([label, identifier]) => button(label, () => go({ identifier }))),
);
