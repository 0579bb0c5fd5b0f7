import type { Literals } from "../core/char-set.js";
import { escapeText } from "../percent/escape.js";
import { type Components, componentsOf } from "./components.js";

/** The components that may hold escapes. */
const ESCAPABLE = ["userinfo", "host", "path", "query", "fragment"] as const;

/** A copy with `change` applied to each component that may hold escapes. An IP literal may not. */
export function mapEscapable(source: Components, change: (text: string, name: keyof Literals) => string): Components {
  const components = componentsOf(source);
  for (const name of ESCAPABLE) {
    const text = components[name];
    if (text !== null && !(name === "host" && text.startsWith("["))) components[name] = change(text, name);
  }
  return components;
}

/** Escapes what `literals` does not allow in each component. */
export function escapeComponents(source: Components, literals: Literals): Components {
  return mapEscapable(source, (text, name) => escapeText(text, literals[name]));
}
