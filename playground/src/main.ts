import { standards } from "urikit";
import { clean } from "./clean.js";
import { button, find } from "./dom.js";
import { EXAMPLES } from "./examples.js";
import { inspect } from "./inspect.js";
import { loadState, type State, saveState } from "./state.js";

const FIELDS = ["identifier", "standard", "text", "preset"] as const;
const tabs = [...document.querySelectorAll<HTMLButtonElement>("nav button")];
const field = (name: (typeof FIELDS)[number]): HTMLInputElement => find(`[name="${name}"]`);

let state = loadState();

function render(): void {
  const view = state.view === "clean" ? "clean" : "inspect";
  for (const tab of tabs) {
    tab.ariaPressed = String(tab.value === view);
    find(`#${tab.value}`).hidden = tab.value !== view;
  }
  // Only if it differs, or the caret would jump while typing.
  for (const name of FIELDS) if (field(name).value !== state[name]) field(name).value = state[name];

  const standard = standards.find(({ id }) => id === state.standard)?.id ?? "whatwg";
  if (view === "clean") find("#cleaning").replaceChildren(...clean(state.text, state.preset));
  else find("#inspection").replaceChildren(...inspect(state.identifier, standard, applyFix));
}

function update(changes: Partial<State>): void {
  state = { ...state, ...changes };
  render();
  saveState(state);
}

function applyFix(identifier: string): void {
  update({ identifier });
  // The button that had the focus is gone.
  field("identifier").focus();
}

field("standard").append(...standards.map(({ id }) => new Option(id)));
find("#examples").append(
  ...Object.entries(EXAMPLES).map(([label, identifier]) => button(label, () => update({ identifier }))),
);
for (const tab of tabs) tab.addEventListener("click", () => update({ view: tab.value }));
for (const name of FIELDS) field(name).addEventListener("input", () => update({ [name]: field(name).value }));
addEventListener("hashchange", () => {
  state = loadState();
  render();
});
render();
