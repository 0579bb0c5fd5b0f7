// What the page shows, as one value. Each entry of the browser's history has its own, so Back undoes a step.
import { redact } from "urikit/web";
import { draft, storeDraft } from "./draft.js";
import { EXAMPLES } from "./examples.js";
import { announce, copy } from "./handing.js";

const DEFAULTS = {
  view: "inspect",
  identifier: EXAMPLES["Messy URL"],
  standard: "whatwg",
  reading: "",
  column: "",
  scheme: "",
  preset: "crawl",
  output: "rows",
};

export type State = typeof DEFAULTS & {
  /** The Clean view's input. What was typed is one for all entries, and in an address only when shared. */
  text: string;
  /** The page was opened at an address that `save` wrote without its identifier, and none has been entered since. */
  isLeftOut: boolean;
};

/** Browsers and chat programs cut or refuse much longer addresses. */
const MAX_ADDRESS_LENGTH = 32_000;
const MAX_UNASKED_LENGTH = 2000;
/** Safari throws when the history is written to as often as keys repeat. */
const SAVE_DELAY_MS = 250;

let state: State;
let render: (state: State) => void;
let saving: number | undefined;

function load(): void {
  clearTimeout(saving);
  const shared = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
  const isLeftOut = shared.view === "inspect" && shared.identifier === undefined;
  state = {
    ...DEFAULTS,
    // The example would pass for what the sender saw.
    ...(isLeftOut && { identifier: "" }),
    ...shared,
    isLeftOut,
    ...history.state,
    text: shared.text ?? history.state?.text ?? draft.text,
  };
  render(state);
}

/**
 * A fragment, since a browser never sends that to a server. It has only the view that is shown, so that a link holds
 * nothing that its sender cannot see.
 */
function addressOf(
  { view, identifier, standard, reading, column, scheme, preset, output, text }: State,
  hasInput: boolean,
): string {
  const [settings, input] =
    view === "clean" ? [{ reading, column, scheme, preset, output }, { text }] : [{ standard }, { identifier }];
  const pairs = Object.entries(settings).filter(([, value]) => value !== "");
  return `#${new URLSearchParams([["view", view], ...pairs, ...(hasInput ? Object.entries(input) : [])])}`;
}

/** Addresses end up in synced histories and on shared screens, so a list or a secret is not put there unasked. */
function isHarmless({ view, identifier }: State): boolean {
  return view !== "clean" && identifier.length <= MAX_UNASKED_LENGTH && redact(identifier) === identifier;
}

function save(write: "pushState" | "replaceState" = "replaceState"): void {
  clearTimeout(saving);
  saving = undefined;
  const { text, ...entry } = state;
  storeDraft();
  // A text that came in a link stays with its entry, so that it does not replace the user's own.
  history[write](text === draft.text ? entry : state, "", addressOf(state, !state.isLeftOut && isHarmless(state)));
}

function flush(): void {
  if (saving !== undefined) save();
}

export function start(onChange: typeof render): void {
  render = onChange;
  addEventListener("popstate", load);
  addEventListener("beforeunload", flush);
  addEventListener("pagehide", storeDraft);
  load();
}

function changed(changes: Partial<State>): State {
  return { ...state, isLeftOut: state.isLeftOut && changes.identifier === undefined, ...changes };
}

/** For typing. */
export function edit(changes: Partial<State>): void {
  state = changed(changes);
  clearTimeout(saving);
  saving = setTimeout(save, SAVE_DELAY_MS);
  draft.text = changes.text ?? draft.text;
  render(state);
}

/** For a setting. */
export function choose(changes: Partial<State>): void {
  state = changed(changes);
  save();
  render(state);
}

/** For a step that Back undoes. */
export function go(changes: Partial<State>): void {
  flush();
  state = changed(changes);
  save("pushState");
  render(state);
}

/** Puts the input into the address too, and copies that. */
export function share(): void {
  flush();
  const address = addressOf(state, true);
  if (address.length > MAX_ADDRESS_LENGTH) {
    announce("The input is too long for a link.");
    return;
  }
  history.replaceState(history.state, "", address);
  copy(location.href, "a link that holds your input");
}
