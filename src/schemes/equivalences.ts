import type { Equivalence } from "./equivalence.js";

export const EQUIVALENCES: ReadonlyMap<string, Equivalence> = new Map<string, Equivalence>([
  ["http", { defaultPort: 80 }],
  ["https", { defaultPort: 443 }],
  ["ws", { defaultPort: 80 }],
  ["wss", { defaultPort: 443 }],
  ["ftp", { defaultPort: 21 }],
  ...["data", "javascript", "mailto", "urn"].map((name): [string, Equivalence] => [
    name,
    { skips: ["remove-dot-segments"] },
  ]),
]);
