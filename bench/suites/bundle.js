import { CASES } from "../../scripts/bundle-sizes.js";
import { row } from "../support/row.js";

export default async function* () {
  for (const { name, target, measure } of CASES)
    yield row({ work: name, peer: "the target", unit: "B", ours: await measure(), theirs: 1000 * target, atMost: 1 });
}
