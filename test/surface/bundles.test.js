import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { build } from "esbuild";
import { expect, it } from "vitest";
import { ENTRIES } from "../../scripts/build/entries.js";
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

// esbuild passes over an import whose failure is caught, but webpack refuses it and Vite warns.
it("no entry for browsers imports a module of Node's, even lazily or through a dependency", async () => {
  const { metafile } = await build({
    entryPoints: ENTRIES.filter((entry) => entry !== "node").map((entry) => `dist/entries/${entry}.js`),
    outdir: "unwritten",
    format: "esm",
    bundle: true,
    splitting: true,
    metafile: true,
    write: false,
  });
  const users = Object.entries(metafile.inputs).filter(([, { imports }]) =>
    imports.some(({ path }) => path.startsWith("node:")),
  );
  expect(users.map(([path]) => path)).toEqual([]);
});

const AS_LITE_BUNDLER = ["--conditions=module", "--conditions=urikit-lite"];

it("under urikit-lite, the platform's URL converts hosts", () => {
  const program = `
    const hosts = [];
    globalThis.URL = class extends URL { constructor(text) { super(text); hosts.push(text); } };
    const { parse, toIri } = await import("urikit");
    hosts.length = 0;
    const { href } = parse("https://Bücher.example/");
    console.log(JSON.stringify([href, hosts.length, toIri(href, { idna: true })]));`;
  const run = (...flags) =>
    JSON.parse(execFileSync(process.execPath, [...flags, "--input-type=module", "-e", program]));
  expect(run(...AS_LITE_BUNDLER)).toEqual(["https://xn--bcher-kva.example/", 1, "https://bücher.example/"]);
  expect(run()).toEqual(["https://xn--bcher-kva.example/", 0, "https://bücher.example/"]);
});

it("under urikit-lite, urikit/url can take the place of the platform's URL", () => {
  const program = `
    import * as ours from "urikit/url";
    globalThis.URL = ours.URL;
    process.stdout.write(new URL("https://Bücher.example/").host);`;
  const flags = [...AS_LITE_BUNDLER, "--input-type=module", "-e", program];
  expect(execFileSync(process.execPath, flags, { encoding: "utf8" })).toBe("xn--bcher-kva.example");
});

it("esbuild's setting in the docs gives one copy without the IDNA table, by import and by require", async () => {
  const [, conditions] = /--conditions=([\w,-]+)/.exec(readFileSync("docs/installing.md", "utf8"));
  const contents = `
    import { Uri } from "urikit";
    const uri = require("urikit").parse("https://Bücher.example/");
    process.stdout.write(String([uri instanceof Uri, uri.host]));`;
  const { outputFiles, metafile } = await build({
    stdin: { contents, resolveDir: process.cwd() },
    conditions: conditions.split(","),
    bundle: true,
    metafile: true,
    write: false,
  });
  expect(Object.keys(metafile.inputs).filter((path) => /dist\/cjs|idna\/table/.test(path))).toEqual([]);
  const printed = execFileSync(process.execPath, { input: outputFiles[0].text, encoding: "utf8" });
  expect(printed).toBe("true,xn--bcher-kva.example");
});
