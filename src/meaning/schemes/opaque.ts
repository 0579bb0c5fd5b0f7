import type { Equivalence } from "./scheme.js";

/** For a scheme whose path has no hierarchy, and which has no other rule. */
export const OPAQUE: Equivalence = { skips: ["remove-dot-segments"] };
