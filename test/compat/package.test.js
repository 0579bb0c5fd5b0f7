import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { expect, it } from "vitest";

const pathOf = (relative) => fileURLToPath(new URL(relative, import.meta.url));

function node(...args) {
  const { status, stdout } = spawnSync(process.execPath, args, { cwd: pathOf("."), encoding: "utf8" });
  return { status, stdout };
}

it.each(["dom,esnext", "dom,es2020"])(
  "the types fit the DOM's and Ajv's under lib %s",
  (lib) => {
    const flags = ["--ignoreConfig", "--noEmit", "--strict", "--module", "nodenext", "--lib", lib];
    const tsc = pathOf("../../node_modules/typescript/bin/tsc");
    expect(node(tsc, ...flags, "types.ts")).toEqual({ status: 0, stdout: "" });
  },
  30_000,
);

it.each([
  ["module", 'import URI from "urikit/uri-js"; const { resolve } = URI;'],
  ["module", 'import * as URI from "urikit/uri-js"; const { resolve } = URI;'],
  ["module", 'import { resolve } from "urikit/uri-js";'],
  ["commonjs", 'const { resolve } = require("urikit/uri-js");'],
  ["commonjs", 'const { resolve } = require("urikit/uri-js").default;'],
])("loads in a %s file as: %s", (type, load) => {
  const source = `${load} console.log(resolve("a://h/b/c", "../d"));`;
  expect(node(`--input-type=${type}`, "--eval", source)).toEqual({ status: 0, stdout: "a://h/d\n" });
});

it("Node loads one copy of every entry for import and require", () => {
  const source = `
    const subpaths = Object.keys(require("urikit/package.json").exports).filter((path) => !path.endsWith(".json"));
    (async () => {
      for (const specifier of subpaths.map((subpath) => subpath.replace(".", "urikit"))) {
        const required = require(specifier);
        for (const [name, value] of Object.entries(await import(specifier)))
          if (required[name] !== value) console.log(specifier, name);
      }
      console.log("compared");
    })();`;
  expect(node("--input-type=commonjs", "--eval", source)).toEqual({ status: 0, stdout: "compared\n" });
}, 30_000);
