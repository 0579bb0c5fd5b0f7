import { ALPHA, type CharSet, DIGIT, PCHAR, UNRESERVED, URI_LITERALS } from "../core/char-set.js";
import { unknownName } from "../core/choice.js";
import { escapeData } from "./escape.js";

/** What one name or value may hold: nothing that any server takes as a separator or a space. */
export const PARAMETER: CharSet = `${UNRESERVED}!$()*,/:?@`;

/**
 * Where encoded text is to go. `path` keeps `/` and `query` keeps `&` and `=`, while `segment` and `parameter`
 * (one name or value) escape them. `form` is a parameter with `+` for a space.
 *
 * @example
 * encode("a/b c", { component: "path" }); // => "a/b%20c"
 * encode("a/b c", { component: "segment" }); // => "a%2Fb%20c"
 */
export type Component = "userinfo" | "host" | "path" | "segment" | "query" | "parameter" | "form" | "fragment";

/**
 * Options of `encode`.
 *
 * @example
 * encode("1 + 1", { component: "form" }); // => "1+%2B+1"
 */
export interface EncodeOptions {
  /** Without one, only unreserved characters stay, which is safe in any component. */
  component?: Component | undefined;
}

const LITERALS: Record<Component, CharSet> = {
  ...URI_LITERALS,
  segment: PCHAR,
  parameter: PARAMETER,
  // URL Standard §1.3, application/x-www-form-urlencoded percent-encode set
  form: `${ALPHA}${DIGIT}*\\-._`,
};

export const COMPONENTS = Object.keys(LITERALS);

/**
 * Percent-encodes data as UTF-8 for one component (RFC 3986 §2.1). A `%` is always escaped, so `decode` undoes it.
 *
 * @example
 * encode("50% off/é"); // => "50%25%20off%2F%C3%A9"
 */
export function encode(text: string, { component }: EncodeOptions = {}): string {
  if (component === undefined) return escapeData(text, UNRESERVED);
  if (!Object.hasOwn(LITERALS, component)) throw unknownName("component", component, COMPONENTS);
  const escaped = escapeData(text, LITERALS[component]);
  return component === "form" ? escaped.replaceAll("%20", "+") : escaped;
}
