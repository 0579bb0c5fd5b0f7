// Cost must be linear in the length of the input, whatever the input repeats.
import { tryNormalize } from "urikit";
import { DRIVERS } from "../../test/support/drivers.js";
import { undriven } from "../../test/support/undriven.js";
import { consume } from "../support/calls.js";
import { AT_MOST, growthRow } from "../support/growth.js";
import { row } from "../support/row.js";
import { worstGrowth } from "../support/worst-growth.js";

/** Each run stands where it makes the most work. Some are invalid there, and refusal must be linear too. */
const RUNS = [
  { name: "../", before: "http://example.com/", unit: "../", after: "a" },
  { name: "%", before: "http://example.com/", unit: "%", after: "a" },
  { name: "@", before: "http://", unit: "@", after: "example.com/" },
  { name: ":", before: "http://", unit: ":", after: "@example.com/" },
  { name: "tabs", before: "http://example.com/", unit: "\t", after: "a" },
  { name: "non-ASCII", before: "http://example.com/", unit: "é", after: "a" },
];

export default async function* () {
  const missing = await undriven();
  if (missing.length > 0) throw new Error(`test/support/drivers.js has no driver for ${missing.join(", ")}`);

  for (const standard of ["whatwg", "rfc3987"]) {
    const run = (input) => consume(tryNormalize(input, { standard }));
    for (const shape of RUNS)
      yield await growthRow({
        work: `normalize under ${standard}, 500 kB of ${shape.name}`,
        run,
        shape,
        bytes: 500_000,
      });
  }

  for (const driver of DRIVERS) {
    const { shape, bytes, long, short, tried } = worstGrowth(driver);
    const [before, unit, after] = [shape.before.slice(-16), shape.unit, shape.after.slice(0, 8)].map((text) =>
      JSON.stringify(text),
    );
    yield row({
      work: `${driver.name}, worst of ${tried}: ${before} + ${bytes / 1000} kB of ${unit} + ${after}`,
      peer: `the same at ${bytes / 10_000} kB`,
      unit: "ns",
      ours: long,
      theirs: short,
      atMost: AT_MOST,
    });
  }
}
