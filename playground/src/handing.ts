// The ways in which a text leaves the page. Each is the user's own act.
import { button, element, find } from "./dom.js";

const SHOWN_MS = 4000;
let hiding: number | undefined;

/** Tells of something that has just happened, on the screen and to a screen reader. */
export function announce(message: string): void {
  const region = find("#announcement");
  region.textContent = message;
  clearTimeout(hiding);
  hiding = setTimeout(() => region.replaceChildren(), SHOWN_MS);
}

export async function copy(text: string, what: string): Promise<void> {
  try {
    await navigator.clipboard.writeText(text);
    announce(`Copied ${what}.`);
  } catch {
    announce("The browser refused to copy.");
  }
}

export function copyButton(text: string, what: string): HTMLElement {
  return Object.assign(
    button("Copy", () => copy(text, what)),
    { ariaLabel: `Copy ${what}` },
  );
}

export function download(content: Blob, name: string): void {
  const href = URL.createObjectURL(content);
  Object.assign(element("a", ""), { href, download: name }).click();
  URL.revokeObjectURL(href);
}
