import { URL as WhatwgUrl } from "whatwg-url";
import { consume } from "./calls.js";

// These, and our side in each suite, repeat each other so that each property access sees one class.
export function builtIn(input) {
  const url = new URL(input);
  consume(url.href);
  consume(url.hostname);
  consume(url.pathname);
}

export function whatwgUrl(input) {
  const url = new WhatwgUrl(input);
  consume(url.href);
  consume(url.hostname);
  consume(url.pathname);
}
