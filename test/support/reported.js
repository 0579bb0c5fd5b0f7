import { readFileSync } from "node:fs";

export const REPORTED = JSON.parse(readFileSync(new URL("../fixtures/reported.json", import.meta.url), "utf8"));

/** The model-written cases of one operation, each standing for a kind of fault that users met in other tools. */
export function reported(op) {
  return REPORTED.filter((record) => record.op === op);
}
