import { CLEAN_EXAMPLE, EXAMPLES } from "./examples.js";

export interface State {
  view: string;
  identifier: string;
  standard: string;
  text: string;
  preset: string;
}

const DEFAULTS: State = {
  view: "inspect",
  identifier: EXAMPLES["Messy URL"],
  standard: "whatwg",
  text: CLEAN_EXAMPLE,
  preset: "crawl",
};

// The fragment, because a browser never sends that to a server.
export function loadState(): State {
  return { ...DEFAULTS, ...Object.fromEntries(new URLSearchParams(location.hash.slice(1))) };
}

/** Saves only the view that is shown, so that a shared link holds nothing that its sender cannot see. */
export function saveState({ view, identifier, standard, text, preset }: State): void {
  const shown = view === "clean" ? { view, preset, text } : { view, standard, identifier };
  history.replaceState(null, "", `#${new URLSearchParams(Object.entries(shown))}`);
}
