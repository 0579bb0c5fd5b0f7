import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { rolldown } from "rolldown";
import { expect, it } from "vitest";

const pathOf = (relative) => fileURLToPath(new URL(relative, import.meta.url));

it("TypeScript narrows the fields on their scheme", () => {
  const flags = ["--ignoreConfig", "--noEmit", "--strict", "--module", "nodenext", "--target", "es2023"];
  const tsc = pathOf("../../node_modules/typescript/bin/tsc");
  const { status, stdout } = spawnSync(process.execPath, [tsc, ...flags, pathOf("narrowing.ts")], { encoding: "utf8" });
  expect({ status, stdout }).toEqual({ status: 0, stdout: "" });
}, 30_000);

it("importing only mailto bundles no other scheme", async () => {
  const source = `export { mailto } from ${JSON.stringify(pathOf("../../dist/entries/schemes.js"))};`;
  const entry = {
    name: "entry",
    resolveId: (id) => (id === "entry" ? id : null),
    load: (id) => (id === "entry" ? source : null),
  };
  const bundle = await rolldown({ input: "entry", plugins: [entry] });
  const [{ modules }] = (await bundle.generate()).output;
  await bundle.close();
  const bundled = Object.keys(modules).filter((id) => modules[id].renderedLength > 0);
  const names = bundled.flatMap((id) => /dist[\\/]meaning[\\/]schemes[\\/](.+)\.js$/.exec(id)?.[1] ?? []);
  expect(names.sort()).toEqual([
    "definition",
    "field",
    "hazard",
    "mail-addresses",
    "mailto",
    "spelling",
    "steps",
    "write",
  ]);
  expect(bundled.filter((id) => /whatwg.(?!strip)|idna|node_modules/.test(id))).toEqual([]);
});
