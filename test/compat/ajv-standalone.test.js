import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import Ajv, { _ } from "ajv";
import standaloneCode from "ajv/dist/standalone/index.js";
import { addUriFormats, formats, uriResolver } from "urikit/ajv";
import { afterAll, expect, it } from "vitest";

const project = mkdtempSync(join(tmpdir(), "urikit-ajv-"));
writeFileSync(join(project, "package.json"), "{}");
mkdirSync(join(project, "node_modules"));
symlinkSync(fileURLToPath(new URL("../..", import.meta.url)), join(project, "node_modules/urikit"));
afterAll(() => rmSync(project, { recursive: true }));

const SAMPLES = {
  uri: ["a:b", "b"],
  "uri-reference": ["b", "é"],
  iri: ["a:é", "é"],
  "iri-reference": ["é", "a b"],
  "uri-template": ["{a}", "{a"],
  hostname: ["a.example", "é.example"],
  "idn-hostname": ["é.example", "☃.example"],
  ipv4: ["192.0.2.1", "192.0.2"],
  ipv6: ["::1", ":1"],
};

/** Writes a module that checks each property for the format of its name, and runs it in a process of its own. */
function verdicts(ajv, samples) {
  const properties = Object.fromEntries(Object.keys(samples).map((format) => [format, { type: "string", format }]));
  const file = ajv.opts.code.esm ? "validate.mjs" : "validate.cjs";
  writeFileSync(join(project, file), standaloneCode(ajv, ajv.compile({ type: "object", properties })));
  const data = Object.entries(samples).map(([format, texts]) => texts.map((text) => ({ [format]: text })));
  const script = `import validate from "./${file}";
    console.log(JSON.stringify(${JSON.stringify(data)}.map((pair) => pair.map((value) => validate(value)))));`;
  return JSON.parse(execFileSync(process.execPath, ["--input-type=module", "--eval", script], { cwd: project }));
}

it.each([
  ["CommonJS", {}],
  ["ES5", { es5: true, lines: true }],
  ["ESM", { esm: true }],
])("standalone code in %s checks every format", (_, code) => {
  const ajv = addUriFormats(new Ajv({ uriResolver, code: { source: true, ...code } }));
  expect(verdicts(ajv, SAMPLES)).toEqual(Object.keys(formats).map(() => [true, false]));
});

it("standalone code keeps the formats of an earlier plug-in, but for those that are replaced", () => {
  writeFileSync(join(project, "earlier.cjs"), 'module.exports = { yes: (text) => text === "yes", uri: () => true };');
  const earlier = { yes: (text) => text === "yes", uri: () => true };
  const ajv = new Ajv({ formats: earlier, code: { source: true, formats: _`require("./earlier.cjs")` } });
  expect(verdicts(addUriFormats(ajv), { yes: ["yes", "no"], uri: SAMPLES.uri })).toEqual([
    [true, false],
    [true, false],
  ]);
});
