import { spawnSync } from "node:child_process";
import { expect, it } from "vitest";
import { ENTRIES, ROOT } from "./support.js";

const TSC = "node_modules/typescript/bin/tsc";
const STRICT = ["--ignoreConfig", "--noEmit", "--strict", "--exactOptionalPropertyTypes", "--skipLibCheck", "false"];
const FILES = ["test/surface/consumer.ts", "test/surface/lists-consumer.ts", ...ENTRIES.map(([, path]) => path)];

it.each([
  ["nodenext", "nodenext"],
  ["bundler", "preserve"],
])("the declarations compile under %s resolution with the language's own types alone", (resolution, module) => {
  const flags = [...STRICT, "--lib", "es2020", "--module", module, "--moduleResolution", resolution, "--listFiles"];
  const { status, stdout } = spawnSync(process.execPath, [TSC, ...flags, ...FILES], { cwd: ROOT, encoding: "utf8" });
  const isExpected = (line) => /\/lib\.(?:es|decorators)[\w.]*\.ts$/.test(line) || !/node_modules|error TS/.test(line);
  expect([status, stdout.split("\n").filter((line) => !isExpected(line))]).toEqual([0, []]);
});

it("a Uri does not pass for the options of Node's http.get", () => {
  const flags = ["--ignoreConfig", "--noEmit", "--strict", "--module", "nodenext", "--types", "node"];
  const options = { cwd: ROOT, encoding: "utf8" };
  const { status, stdout } = spawnSync(process.execPath, [TSC, ...flags, "test/surface/node-consumer.ts"], options);
  expect([status, stdout]).toEqual([0, ""]);
});

it("the plug-ins fit the types of markdown-it and unified", () => {
  const flags = [...STRICT, "--module", "nodenext", "test/surface/plug-in-consumer.ts"];
  const { status, stdout } = spawnSync(process.execPath, [TSC, ...flags], { cwd: ROOT, encoding: "utf8" });
  expect([status, stdout]).toEqual([0, ""]);
});
