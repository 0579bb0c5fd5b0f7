import { showClean } from "./clean/view.js";
import { find } from "./dom.js";
import { showInspect } from "./inspect/view.js";
import { go, share, start } from "./state.js";

const tabs = [...document.querySelectorAll<HTMLButtonElement>("nav button")];

for (const tab of tabs) tab.addEventListener("click", () => tab.ariaPressed === "true" || go({ view: tab.value }));
for (const node of document.querySelectorAll(".share")) node.addEventListener("click", share);

start((state) => {
  const view = state.view === "clean" ? "clean" : "inspect";
  for (const tab of tabs) {
    tab.ariaPressed = String(tab.value === view);
    find(`#${tab.value}`).hidden = tab.value !== view;
  }
  (view === "clean" ? showClean : showInspect)(state);
});
