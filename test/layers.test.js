import { readdirSync, readFileSync } from "node:fs";
import { posix } from "node:path";
import { expect, it } from "vitest";

/** A folder imports only from itself and from those below it. */
const LAYERS = [
  "cli",
  "entries",
  "node",
  "lists",
  "compat",
  "find/markdown",
  "find/json",
  "find/xml",
  "find/html",
  "find/css",
  "find/values",
  "find/links",
  "api",
  "meaning/xpath",
  "meaning/check",
  "meaning/display",
  "meaning/rules",
  "meaning/sites",
  "meaning/normalize",
  "meaning/standards",
  "meaning/schemes",
  "syntax/charsets",
  "syntax/template",
  "syntax/whatwg",
  "syntax/rfc",
  "syntax/uri",
  "syntax/idna",
  "syntax/host",
  "syntax/path",
  "syntax/percent",
  "syntax/core",
];

const SOURCE = new URL("../src/", import.meta.url);
const FILES = readdirSync(SOURCE, { recursive: true }).filter((path) => /\.c?ts$/.test(path));
const IMPORTS = FILES.flatMap((file) => {
  const text = readFileSync(new URL(file, SOURCE), "utf8");
  return [...text.matchAll(/(?:^(?:import|export|\}) .*?\bfrom |^\} from |\bimport\()"([^"]+)"/gm)].map((match) => [
    file,
    match[1],
  ]);
});

const depthOf = (path) => LAYERS.findIndex((layer) => path.startsWith(`${layer}/`));

it("every file lies in a layer", () => {
  expect(FILES.filter((file) => depthOf(file) < 0)).toEqual([]);
});

it("imports go down the layers", () => {
  const local = IMPORTS.filter(([, specifier]) => specifier.startsWith("."));
  expect(local.length).toBeGreaterThan(FILES.length);
  expect(local.filter(([file, specifier]) => depthOf(posix.join(file, "..", specifier)) < depthOf(file))).toEqual([]);
});

it("only urikit/node and the command use Node's modules", () => {
  const users = IMPORTS.filter(([, specifier]) => specifier.startsWith("node:"));
  expect(users.filter(([file]) => !/^(?:cli|node)\//.test(file))).toEqual([]);
});
