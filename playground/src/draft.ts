// The Clean view's text outlives a reload in the tab's own storage, which goes when the tab is closed.
import { CLEAN_EXAMPLE } from "./examples.js";
import { announce } from "./handing.js";

const KEY = "urikit-draft";

function restore(): string {
  try {
    return sessionStorage.getItem(KEY) ?? CLEAN_EXAMPLE;
  } catch {
    return CLEAN_EXAMPLE;
  }
}

let stored = restore();

export const draft = { text: stored };

export function storeDraft(): void {
  if (draft.text === stored) return;
  stored = draft.text;
  try {
    // If the text does not fit, an older one must not come back in its place.
    sessionStorage.setItem(KEY, "");
    sessionStorage.setItem(KEY, stored);
  } catch {
    announce("The browser has no room to keep this text, so a reload would lose it.");
  }
}
