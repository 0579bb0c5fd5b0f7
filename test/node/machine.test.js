import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { crawl, dedupe as dedupeRecords, dropParams, loose, onHosts } from "urikit/crawl";
import { dedupe } from "urikit/node";
import { describe, expect, it } from "vitest";
import { folder, lines, MAIN, shell, urikit } from "../cli/support.js";
import { collect, messyUrls, pathTo } from "./jobs.js";

const URLS = messyUrls(40_000);
const LISTS = {
  lines: pathTo("list.txt", lines(...URLS)),
  csv: pathTo("list.csv", lines("n,url", ...URLS.map((url, n) => `"${n}\n",${url}`))),
  jsonl: pathTo("list.jsonl", lines(...URLS.map((url, n) => JSON.stringify({ n, url })))),
  cdx: pathTo("list.cdx", lines(" CDX b a m", ...URLS.map((url, n) => `${n} ${url.trim()} -`))),
};
const run = (path, options) => collect((target, hooks) => dedupe(path, target, { ...hooks, ...options }));

it("the kernel's result is that of the plain library", async () => {
  for (const rules of [undefined, crawl]) {
    const expected = [
      ...dedupeRecords(
        URLS.map((url) => url.trim()),
        { rules },
      ),
    ];
    expect((await run(LISTS.lines, { rules })).text === lines(...expected)).toBe(true);
  }
});

describe("threads", () => {
  const rules = [...loose, ...onHosts(["s1.example.com"], [dropParams(["a"])])];

  it.each(Object.entries(LISTS))("all work on %s, and give what one gives", async (_, path) => {
    const one = await run(path, { rules, threads: 1 });
    expect(await run(path, { rules, threads: 3 })).toEqual({ ...one, threads: 3 });
    expect([one.threads, one.invalid]).toEqual([1, 41]);
  });

  it("are not started for a small file", async () => {
    expect((await run(LISTS.lines, {})).threads).toBe(1);
  });

  it("leave a program's own rule on the main thread", async () => {
    const own = {
      ...crawl[0],
      apply: (uri) => (uri.path === "/" ? uri : uri.with({ path: "/", query: null, fragment: null })),
    };
    expect(await run(LISTS.lines, { rules: [own], threads: 2, invalid: "drop" })).toMatchObject({
      kept: 50,
      threads: 1,
    });
  });

  it("run in the command too", () => {
    const flags = ["normalize", "--preset", "crawl", "-f", LISTS.csv, "--threads"];
    const probe = pathTo(
      "probe.cjs",
      'process.on("worker", (worker) => worker.once("message", () => console.error("a worker spoke")));',
    );
    const { stdout, stderr } = spawnSync(process.execPath, ["-r", probe, MAIN, ...flags, "2"], {
      encoding: "utf8",
      maxBuffer: 1e8,
    });
    expect([stdout === urikit([...flags, "1"]).stdout, stderr.includes("a worker spoke")]).toEqual([true, true]);
  });

  it("give the rows before damage", async () => {
    const { status, stdout } = urikit(["dedupe", "--threads", "2", LISTS.lines, "missing.txt"]);
    expect([status, stdout === (await run(LISTS.lines, {})).text]).toEqual([2, true]);
  });
});

describe("past its memory", () => {
  const stagesOf = async (path, options) => {
    const stages = new Set();
    return [await run(path, { ...options, onProgress: ({ stage }) => void stages.add(stage) }), [...stages]];
  };

  it.each([
    ["lines", {}],
    ["csv", { rules: crawl, threads: 2, normalized: true }],
    ["csv", { rules: crawl, stats: true, json: true, onMerge() {} }],
    ["jsonl", { urls: true, invalid: "drop" }],
  ])("a job on %s with %j gives the same, in the same order", async (format, options) => {
    const [inMemory] = await stagesOf(LISTS[format], options);
    expect(await stagesOf(LISTS[format], { ...options, memory: 1024 })).toEqual([inMemory, ["reading", "merging"]]);
  });

  it("a part that is still too large is split again", async () => {
    const urls = Array.from({ length: 6000 }, (_, index) => `https://example.com/${"a".repeat(2000)}/${index % 5000}`);
    const { text } = await run(pathTo("long.txt", lines(...urls)), { memory: 1024 });
    expect(text === lines(...urls.slice(0, 5000))).toBe(true);
  });

  it("standard input works too, and so does a machine without WebAssembly", async () => {
    const { text } = await run(LISTS.lines, {});
    const { stdout } = shell(`cat list.txt | "$NODE" --no-expose-wasm "$MAIN" dedupe --memory 64K 2>/dev/null`);
    expect(stdout === text).toBe(true);
  });

  it("a full disk gives status 2, and leaves nothing behind", () => {
    const temporary = mkdtempSync(join(folder, "tmp-"));
    const { stderr } = shell(
      `ulimit -f 20; TMPDIR=${temporary} urikit dedupe -q --memory 64K list.txt | wc -l; echo "\${PIPESTATUS[0]}" >&2`,
    );
    expect([stderr, readdirSync(temporary)]).toEqual([
      expect.stringMatching(/cannot write temporary files.*\n2\n$/),
      [],
    ]);
  });

  it.each(["SIGINT", "SIGTERM"])("%s removes the folder and the unfinished output", async (signal) => {
    const temporary = mkdtempSync(join(folder, "tmp-"));
    const args = [MAIN, "dedupe", "--memory", "64K", "-o", join(temporary, "out.txt")];
    const child = spawn(process.execPath, args, { env: { TMPDIR: temporary }, stdio: ["pipe", "ignore", "ignore"] });
    child.stdin.on("error", () => {}).write(lines(...URLS));
    while (readdirSync(temporary).length < 2) await setTimeout(10);
    child.kill(signal);
    expect([await once(child, "exit"), readdirSync(temporary)]).toEqual([[null, signal], []]);
  });
});

it("a terminal shows the share done, the rate and the time left, and then nothing", () => {
  // The reader holds the job up past the first second.
  const command = `"$NODE" "$MAIN" normalize --invalid drop -q -f list.csv | (sleep 1.5; cat >/dev/null)`;
  const { stdout } = shell(`script -qec '${command}' /dev/null`);
  expect(stdout).toMatch(/\r\x1B\[K\d+%, [\d,]+ rows, [\d,]+ rows\/s, \d+ s left/);
  expect(stdout.split("\r\x1B[K").at(-1)).toBe("41 invalid rows: 41 missing-scheme-non-relative-URL\r\n");
});
