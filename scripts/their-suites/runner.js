// Runs the test files of uri-js (QUnit 1) and fast-uri (tape) against any library with their API.
import { readFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import Ajv from "ajv";

function thrownBy(run) {
  try {
    run();
    return null;
  } catch (error) {
    return error;
  }
}

/** Each takes an assertion's arguments, and says whether it holds. */
const ASSERTIONS = {
  ok: Boolean,
  equal: Object.is,
  strictEqual: Object.is,
  notEqual: (a, b) => !Object.is(a, b),
  notStrictEqual: (a, b) => !Object.is(a, b),
  deepEqual: isDeepStrictEqual,
  same: isDeepStrictEqual,
  notSame: (a, b) => !isDeepStrictEqual(a, b),
  match: (text, pattern) => pattern.test(text),
  doesNotThrow: (run) => thrownBy(run) === null,
  throws(run, pattern) {
    const error = thrownBy(run);
    return error !== null && (!(pattern instanceof RegExp) || pattern.test(error));
  },
};

/**
 * One result for each assertion of a file, whose `place` is the file's name and the assertion's number.
 * A test that throws ends there, with one more result that has `threw`.
 */
export function runFile(path, library) {
  const results = [];
  const record = (result) =>
    results.push({ place: `${basename(path).split(".")[0]} ${results.length + 1}`, ...result });
  const assertions = Object.fromEntries(
    Object.entries(ASSERTIONS).map(([name, holds]) => [name, (...args) => record({ passed: holds(...args), args })]),
  );
  function test(_, ...rest) {
    if (rest[0].skip) return;
    const threw = thrownBy(() => rest.at(-1)({ ...assertions, plan() {}, skip() {}, end() {} }));
    if (threw !== null) record({ passed: false, threw });
  }
  const modules = { tape: test, ajv: Ajv, "..": library, "../": library };
  const require = (name) => modules[name] ?? JSON.parse(readFileSync(join(dirname(path), name), "utf8"));
  const globals = { ...assertions, test, require, URI: library };
  // In a block, so that the file may declare these names itself.
  new Function(...Object.keys(globals), `{${readFileSync(path, "utf8")}\n}`)(...Object.values(globals));
  return results;
}
