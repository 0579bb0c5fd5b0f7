import { spawn } from "node:child_process";
import { once } from "node:events";
import { closeSync, existsSync, openSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { dropParams } from "urikit/crawl";
import { dedupe } from "urikit/node";
import { expect, it } from "vitest";
import { file, folder, lines, MAIN, shell, succeeded, urikit } from "./support.js";

const [A, B, C] = ["a", "b", "c"].map((name) => `https://example.com/${name}`);
const HEADER = '# urikit-keys 1 {"standard":"auto","level":"scheme","idna":false,"by":"url","rules":[]}';
const MANY = Array.from({ length: 200_000 }, (_, index) => `https://example.com/${index}`);
const contentOf = (name) => readFileSync(join(folder, name), "utf8");
const sizeOf = (name) => statSync(join(folder, name), { throwIfNoEntry: false })?.size ?? 0;
const seen = (name, input, ...flags) => urikit(["dedupe", "--seen", name, ...flags], input);
const refused = (message) => ({ status: 2, stdout: "", stderr: expect.stringMatching(message) });
file("many.txt", `${MANY.join("\n")}\n`);

it("prints only rows that no earlier run printed, and leaves no lock", () => {
  expect(seen("1.keys", lines(A, `${A}#x`, B), "--preset", "crawl")).toEqual(succeeded(A, B));
  expect(seen("1.keys", lines("url", `${B}#x`, C), "--preset", "crawl", "--prefer", "last")).toEqual(
    succeeded("url", C),
  );
  expect(contentOf("1.keys").split("\n")).toEqual([expect.stringMatching(/^# urikit-keys 1 \{/), A, B, C, ""]);
  expect(existsSync(join(folder, "1.keys.lock"))).toBe(false);
});

it.each(["first", "last"])("remembers an invalid row that it printed, under --prefer %s", (prefer) => {
  const run = (invalid, ...rows) => seen(`${prefer}.keys`, lines(...rows), "--prefer", prefer, "--invalid", invalid);
  expect(run("drop", "N/A", A).stdout).toBe(lines(A));
  expect(run("keep", "N/A", "N/A", A, B).stdout).toBe(lines("N/A", "N/A", B));
  expect(run("keep", "none", "N/A", B).stdout).toBe(lines("none"));
});

it("opens a key file of version 1", () => {
  const name = file("old.keys", readFileSync(new URL("../fixtures/keys-1.txt", import.meta.url)));
  const input = lines(`${A}#x`, "https://example.org/é?b=2&ref=x&a=1", B);
  expect(seen(name, input, "--preset", "crawl", "--rule", "drop-params=ref@example.org")).toEqual(succeeded(B));
});

it("forgets a torn last line, and mends a torn first one", () => {
  seen("2.keys", lines(A));
  file("2.keys", contentOf("2.keys") + B);
  expect([seen("2.keys", lines(A, C)), seen("2.keys", lines(B, C))]).toEqual([succeeded(C), succeeded(B)]);
  expect(seen(file("3.keys", '# urikit-keys 1 {"sta'), lines(A))).toEqual(succeeded(A));
});

it.each(["", "\uFEFF", "# urikit-keys ", HEADER])("starts afresh in a file that holds only %j", (content) => {
  expect([seen(file("fresh.keys", content), lines(A)), contentOf("fresh.keys")]).toEqual([
    succeeded(A),
    lines(HEADER, A),
  ]);
});

it("keeps the keys under a first line of over a megabyte", async () => {
  const rules = [dropParams(Array.from({ length: 1100 }, (_, index) => `${index}`.padEnd(1000, "x")))];
  const run = () =>
    dedupe(join(folder, file("one.txt", lines(A))), { write() {} }, { rules, seen: join(folder, "long.keys") });
  expect([(await run()).kept, (await run()).kept]).toEqual([1, 0]);
});

it("refuses other rules, and names both sets", () => {
  seen("4.keys", lines(A), "--preset", "crawl");
  expect(seen("4.keys", lines(B), "--rule", "drop-www", "--by", "host")).toEqual(
    refused(/\[the crawl preset\].*\[drop-www; --by host\]/),
  );
});

it.each([
  [lines(A), /not a key file/],
  [A, /not a key file/],
  ["#", /not a key file/],
  ["# urikit-keys", /not a key file/],
  ["# urikit-keys are kept elsewhere", /not a key file/],
  ["# urikit-keys 2 {}\n", /version 2, which needs a later/],
  ["# urikit-keys 2 {}", /version 2/],
  [`${HEADER.replace(" 1 ", " 0 ")}\n`, /damaged/],
  [`${HEADER}\r${A}\r`, /damaged/],
  ["# urikit-keys 1 {\n", /damaged/],
])("refuses %j, and leaves it as it is", (content, message) => {
  expect([seen(file("5.keys", content), lines(B)), contentOf("5.keys")]).toEqual([refused(message), content]);
});

it("remembers nothing of an output that was not made whole", () => {
  expect(seen("6.keys", "", "many.txt", "missing.txt", "-o", "out.txt").status).toBe(2);
  expect(shell("urikit dedupe --seen 6.keys many.txt >/dev/full").status).toBe(2);
  expect(seen("6.keys", "", "many.txt", "-o", "out.txt")).toEqual(succeeded());
  expect([contentOf("out.txt") === contentOf("many.txt"), seen("6.keys", "", "many.txt")]).toEqual([true, succeeded()]);
});

it("works past its memory", () => {
  const [some, all] = [MANY.filter((_, index) => index % 3 === 0 && index < 60_000), MANY.slice(0, 60_000)];
  seen("7.keys", lines(...some));
  expect(
    seen("7.keys", all.join("\n"), "--memory", "64K").stdout ===
      `${all.filter((_, index) => index % 3 > 0).join("\n")}\n`,
  ).toBe(true);
  expect(contentOf("7.keys").split("\n").slice(1, -1).sort()).toEqual(all.sort());
});

it("refuses a second process, but not once the first is dead", async () => {
  const first = spawn(process.execPath, [MAIN, "dedupe", "--seen", "8.keys"], { cwd: folder });
  first.stdin.write(lines(A));
  await once(first.stdout, "data");
  while (!contentOf("8.keys").includes(A)) await setTimeout(5);
  expect(seen("8.keys", lines(B))).toEqual(refused(`in use by process ${first.pid}`));
  // Not yet waited for, so it is a zombie while the next one runs.
  first.kill("SIGKILL");
  expect(seen("8.keys", lines(A, B))).toEqual(succeeded(B));
});

it("loses no row to kill -9, whenever it comes", async () => {
  const printed = new Set();
  for (const [round, bytes] of [0, 1, 100, 300_000, 1_500_000, 3_000_000, Number.POSITIVE_INFINITY].entries()) {
    const output = openSync(join(folder, `round-${round}.txt`), "w");
    const child = spawn(process.execPath, [MAIN, "dedupe", "--seen", "9.keys", "many.txt"], {
      cwd: folder,
      stdio: ["ignore", output, "inherit"],
    });
    const exit = once(child, "exit");
    while (child.exitCode === null && sizeOf("9.keys") < bytes) await setTimeout(1);
    child.kill("SIGKILL");
    expect([0, null]).toContain((await exit)[0]);
    closeSync(output);
    for (const row of contentOf(`round-${round}.txt`).split("\n").slice(0, -1)) printed.add(row);
    const remembered = sizeOf("9.keys") > 0 ? contentOf("9.keys").split("\n").slice(1, -1) : [];
    expect(remembered.filter((key) => !printed.has(key))).toEqual([]);
  }
  expect(printed.size).toBe(MANY.length);
});

it("makes a key file that only its owner can read, and leaves the mode of one that exists", () => {
  const run = `echo ${A} | urikit dedupe --seen mode.keys >/dev/null; stat -c %a mode.keys`;
  expect(shell(`umask 022; ${run}; chmod 660 mode.keys; ${run}`)).toEqual(succeeded("600", "660"));
});

it("works under the rules of Windows, and syncs the output before the keys", () => {
  const rules = fileURLToPath(new URL("../support/windows-files.cjs", import.meta.url));
  const run = (url) => `echo ${url} | NODE_OPTIONS='-r "${rules}"' urikit dedupe --seen w.keys -o w.txt; cat w.txt`;
  expect(shell(`${run(A)}; printf torn >>w.keys; rm calls.log; ${run(B)}; tail -n +2 w.keys calls.log -q`)).toEqual(
    succeeded(A, B, A, B, "rename", "sync folder", "sync w.keys"),
  );
});

it("refuses an output that is a link to a key file yet to be made", () => {
  expect(shell(`ln -s new.keys to-keys; echo ${A} | urikit dedupe --seen new.keys -o to-keys`)).toEqual(
    refused(/a file of its own/),
  );
});

async function holding(name) {
  const child = spawn(process.execPath, [MAIN, "dedupe", "--seen", name], { cwd: folder });
  child.stdin.write(lines(A));
  await once(child.stdout, "data");
  return child;
}

it.each(["SIGINT", "SIGTERM"])("removes its lock on %s", async (signal) => {
  const child = await holding(`${signal}.keys`);
  child.kill(signal);
  expect((await once(child, "exit"))[1]).toBe(signal);
  expect(existsSync(join(folder, `${signal}.keys.lock`))).toBe(false);
});

const UNSHARE = "unshare --pid --fork --mount-proc";

it.runIf(shell(`${UNSHARE} true`).status === 0)("refuses a run that sees other process ids", async () => {
  const child = await holding("ns.keys");
  const second = shell(`echo ${A} | ${UNSHARE} "$NODE" "$MAIN" dedupe --seen ns.keys`);
  child.stdin.end();
  await once(child, "exit");
  expect(second).toEqual(refused(/in use by process \d+ of another container/));
});
