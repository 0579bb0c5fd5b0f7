// ESLint checks a rule's options with Ajv 6, which resolves each `$ref` with uri-js.
const assert = require("node:assert/strict");
const { writeFileSync } = require("node:fs");
const { ESLint } = require("eslint");
const { assertStandInLoaded } = require("./loaded.cjs");

async function lint(rules) {
  const [{ messages }] = await new ESLint({ overrideConfigFile: true, overrideConfig: { rules } }).lintFiles("a.js");
  return messages.map(({ ruleId }) => ruleId);
}

async function main() {
  writeFileSync("a.js", "export const a = [1 == 2,];\n");
  // The schema of comma-dangle is made of references.
  const commas = (arrays) => ({ "comma-dangle": ["error", { arrays }] });
  assert.deepEqual(await lint({ eqeqeq: ["error", "always"], ...commas("never") }), ["eqeqeq", "comma-dangle"]);
  assert.deepEqual(await lint(commas("always")), []);
  await assert.rejects(lint(commas("sometimes")), /"sometimes" should be equal to one of the allowed values/);
  assertStandInLoaded("uri-js");
}

main();
