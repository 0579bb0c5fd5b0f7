// Finds every regex of the package: the literals by parsing the build, the others by running it.
import { readdirSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { parseAst } from "rolldown/parseAst";

const DIST = new URL("../../dist/", import.meta.url);

/** The build has a module for each source file. `bin`, `cjs` and `joined` only join them. */
const MODULES = readdirSync(DIST, { recursive: true })
  .map((path) => path.replaceAll("\\", "/"))
  .filter((path) => /\.c?js$/.test(path) && !/^(?:bin|cjs|joined)\//.test(path))
  .sort();

function* nodesIn(node) {
  yield node;
  for (const child of Object.values(node)) if (typeof child === "object" && child !== null) yield* nodesIn(child);
}

/** A module's literals, and each place where it calls `RegExp`, as "file:line:column" of the kind that a stack has. */
function readModule(file) {
  const text = readFileSync(new URL(file, DIST), "utf8");
  const nodes = [...nodesIn(parseAst(text))];
  const placeOf = ({ start }) => {
    const lines = text.slice(0, start).split("\n");
    return `${file}:${lines.length}:${lines.at(-1).length + 1}`;
  };
  return {
    file,
    literals: nodes.filter(({ regex }) => regex).map(({ regex }) => new RegExp(regex.pattern, regex.flags)),
    sites: nodes.filter(({ callee }) => callee?.name === "RegExp").map(placeOf),
    // Importing a program would run it.
    isProgram: text.startsWith("#!") || text.includes("parentPort"),
  };
}

/** Calls `hear` with each regex that a module of the build constructs while `work` runs, and with the place. */
async function watchingRegExp(hear, work) {
  const Original = RegExp;
  function construct(_, args) {
    const regex = new Original(...args);
    // The frames are this function's, then its caller's.
    const [, place] = new Error().stack.split("\n")[2].split(DIST.href);
    if (place !== undefined) hear(regex, place.replace(/\)$/, ""));
    return regex;
  }
  globalThis.RegExp = new Proxy(Original, { construct, apply: (target, _, args) => construct(target, args) });
  try {
    await work();
  } finally {
    globalThis.RegExp = Original;
  }
}

/** Each distinct regex with the files that hold it, and the calls of `RegExp` that nothing reached. */
export async function collectRegexes() {
  const modules = MODULES.map(readModule);
  const found = new Map();
  const unreached = new Set(modules.flatMap(({ sites }) => sites));
  function add(regex, file) {
    if (!found.has(String(regex))) found.set(String(regex), { regex, files: new Set() });
    found.get(String(regex)).files.add(file.replace(/js$/, "ts"));
  }

  for (const { file, literals } of modules) for (const regex of literals) add(regex, file);
  const hear = (regex, place) => {
    unreached.delete(place);
    add(regex, place.split(":")[0]);
  };
  await watchingRegExp(hear, async () => {
    for (const { file, isProgram } of modules) if (!isProgram) await import(new URL(file, DIST).href);
    await (await import("./exercise.js")).exercise();
  });
  return { regexes: [...found.values()], unreached: [...unreached].map((place) => fileURLToPath(DIST) + place) };
}
