// The texts that the identifier has had. A browser's own undo cannot serve, since it loses track of a field once a
// script has set its value.

const MAX_TEXTS = 100;
/** Keys that follow each other sooner than this are undone together. */
const PAUSE_MS = 1000;

let past: string[] = [];
let future: string[] = [];
let current: string | undefined;
/** How the user entered the current text, or undefined if a fix, an example or an undo gave it. */
let entry: InputEvent | undefined;

function record(text: string): void {
  if (current !== undefined && current !== text) past = [...past, current].slice(-MAX_TEXTS);
  future = [];
  current = text;
}

function continues(event: InputEvent): boolean {
  if (entry?.inputType !== event.inputType) return false;
  if (event.isComposing) return true;
  return /^(?:insertText|deleteContent)/.test(event.inputType) && event.timeStamp - entry.timeStamp < PAUSE_MS;
}

export function recordTyping(text: string, event: InputEvent): void {
  if (continues(event)) current = text;
  record(text);
  entry = event;
}

/** For a fix or an example. Undoing stops at the text that the user entered before it, so one key too many keeps that. */
export function recordStep(text: string): void {
  if (entry !== undefined) past = [];
  record(text);
  entry = undefined;
}

function move(from: string[], to: string[]): string | undefined {
  if (current === undefined || from.length === 0) return undefined;
  to.push(current);
  current = from.pop();
  entry = undefined;
  return current;
}

export const canUndo = (): boolean => past.length > 0;
export const undo = (): string | undefined => move(past, future);
export const redo = (): string | undefined => move(future, past);

/** Keeps up with the text on show, which Back, Forward or a link may have changed. */
export function follow(text: string): void {
  if (text === current) return;
  if (text === past.at(-1)) undo();
  else if (text === future.at(-1)) redo();
  else {
    past = [];
    future = [];
    current = text;
    entry = undefined;
  }
}
