import { spawnSync } from "node:child_process";
import { expect, it } from "vitest";

const MODULE = new URL("../../dist/node/run-to-end.js", import.meta.url);

it.each([
  ["ends", "async () => {}", 0, /^$/],
  ["fails", 'async () => { throw new Error("no luck"); }', 1, /no luck/],
  ["never settles", "() => new Promise(() => {})", 1, /stopped before it had finished/],
])("gives the right status for work that %s, even where rejections are ignored", (_, work, status, message) => {
  const script = `import { runToEnd } from "${MODULE}"; runToEnd(${work});`;
  const args = ["--unhandled-rejections=none", "--input-type=module", "-e", script];
  const result = spawnSync(process.execPath, args, { encoding: "utf8" });
  expect(result).toMatchObject({ status, stderr: expect.stringMatching(message) });
});
