import { execFileSync } from "node:child_process";
import { expect, it } from "vitest";
import { CASES } from "../../scripts/bundle-sizes.js";

it.each(CASES.filter(({ target }) => target))(
  "a bundle of $name has not grown past its limit",
  async ({ target, held, measure }) => {
    const bytes = await measure();
    expect(bytes).toBeLessThanOrEqual(1000 * (held ?? target));
    // Once a missed target is met, it is the limit.
    if (held !== undefined) expect(bytes).toBeGreaterThan(1000 * target);
  },
);

it("under urikit-lite, the platform's URL converts hosts", () => {
  const program = `
    import { parse, toIri } from "urikit";
    const hosts = [];
    globalThis.URL = class extends URL { constructor(text) { super(text); hosts.push(text); } };
    const { href } = parse("https://Bücher.example/");
    console.log(JSON.stringify([href, hosts.length, toIri(href, { idna: true })]));`;
  const run = (...flags) =>
    JSON.parse(execFileSync(process.execPath, [...flags, "--input-type=module", "-e", program]));
  expect(run("--conditions=urikit-lite")).toEqual(["https://xn--bcher-kva.example/", 1, "https://bücher.example/"]);
  expect(run()).toEqual(["https://xn--bcher-kva.example/", 0, "https://bücher.example/"]);
});
