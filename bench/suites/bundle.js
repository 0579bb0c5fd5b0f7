import { CASES } from "../../scripts/bundle-sizes.js";
import { row } from "../support/row.js";

export default async function* () {
  for (const { name, target, measure, peer } of CASES) {
    const against = target
      ? { peer: "the target", theirs: 1000 * target, atMost: 1 }
      : { peer: "1 kB", theirs: 1000, asCost: true };
    yield row({ work: name, unit: "B", ours: await measure(), ...against });
    if (peer)
      yield row({
        work: name,
        unit: "B",
        ours: await measure(),
        peer: peer.name,
        theirs: await peer.measure(),
        asCost: true,
      });
  }
}
