import type { Components } from "../uri/components.js";

/** What a scheme says about which of its identifiers are the same (RFC 3986 §6.2.3). */
export interface Equivalence {
  readonly defaultPort?: number;
  /** The generic steps that would merge different identifiers of this scheme. */
  readonly skips?: readonly GenericStep[];
  /** The scheme's own normal form. What the scheme's grammar refuses comes back unchanged. */
  readonly normalize?: (components: Components) => Components;
}

export type GenericStep = "decode-unreserved" | "lowercase-host" | "remove-dot-segments" | "add-root-path";
