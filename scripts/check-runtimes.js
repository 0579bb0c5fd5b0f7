// Installs the packed package, and checks that it gives the same answers in each runtime and that its command starts.
import assert from "node:assert/strict";
import { copyFileSync, existsSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { reported } from "../test/support/reported.js";
import { readWpt, sharedPath } from "../test/support/shared.js";
import { checkout, install, manifest, pack, run } from "./packing.js";

const NODE = `node-${process.platform === "darwin" && process.arch === "arm64" ? "bin-" : ""}${process.platform}-${process.arch}`;
// The first is the oldest that `engines` allows.
const PINNED = [`node20@npm:${NODE}@20.19.0`, `node26@npm:${NODE}@26.9.0`, "bun@1.5.0", "deno@2.9.6"];

/** Each runtime's command line, up to the script. */
function installRuntimes() {
  const modules = join(install("--ignore-scripts", "--no-bin-links", ...PINNED), "node_modules");
  // npm fetches the build for this platform into the maker's scope.
  const buildIn = (scope) => join(modules, scope, readdirSync(join(modules, scope)).sort()[0]);
  Object.assign(process.env, { DENO_DIR: join(modules, ".deno"), DENO_NO_UPDATE_CHECK: "1", DO_NOT_TRACK: "1" });
  return {
    "Node 20": [join(modules, "node20/bin/node")],
    "Node 26": [join(modules, "node26/bin/node")],
    Bun: [join(buildIn("@oven"), "bin/bun"), "--no-install"],
    Deno: [join(buildIn("@deno"), "deno"), "run", "--allow-read", "--allow-env"],
  };
}

/** Pairs of an input and a base. */
async function inputs() {
  // It imports the package, which `pack` has built by now.
  const { EXAMPLES } = await import("../test/schemes/examples.js");
  const cases = ["valid", "parse", "normalize", "equal", "toUri", "toIri", "findLinks", "mailto"].flatMap(reported);
  const own = [
    ...[...EXAMPLES, ...cases.map(({ args }) => args)].map(([input]) => [input, null]),
    ...reported("resolve").map(({ args: [reference, base] }) => [reference, base]),
  ];
  if (existsSync(sharedPath(".")))
    return [...own, ...readWpt("urltestdata.json").map(({ input, base }) => [input, base])];
  assert.ok(!process.env.CI, "../shared is missing, and CI must run every suite");
  console.log("Without ../shared, the WPT inputs are skipped.");
  return own;
}

const project = install(pack());
writeFileSync(join(project, "inputs.json"), JSON.stringify(await inputs()));
copyFileSync(join(checkout, "test/surface/answers.js"), join(project, "answers.js"));
const command = join(project, "node_modules", manifest.name, manifest.bin.urikit);

let expected;
for (const [name, runtime] of Object.entries(installRuntimes())) {
  const answers = run(project, ...runtime, "answers.js").split("\n");
  expected ??= answers;
  assert.equal(answers.length, expected.length, `${name} gives another number of answers`);
  const differences = answers.flatMap((answer, at) =>
    answer === expected[at] ? [] : `- ${expected[at]}\n+ ${answer}`,
  );
  assert.ok(
    differences.length === 0,
    `${name} differs in ${differences.length}:\n${differences.slice(0, 10).join("\n")}`,
  );
  assert.equal(
    run(project, ...runtime, command, "normalize", "HTTP://Bücher.example"),
    "http://xn--bcher-kva.example/",
  );
  console.log(`${name}: the command works, and ${answers.length} answers agree`);
}
