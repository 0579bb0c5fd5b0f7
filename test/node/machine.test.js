import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { pathToFileURL } from "node:url";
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

  it("write the same Parquet as one does, and so does a machine without WebAssembly", () => {
    const bytesAfter = (name, command) => {
      expect(shell(`${command} --invalid drop -o ${name}`).status).toBeLessThan(2);
      return readFileSync(join(folder, name));
    };
    for (const [input, name] of [
      ["list.csv", "typed.parquet"],
      ["typed.parquet", "copy.parquet"],
    ]) {
      const one = bytesAfter(name, `urikit dedupe ${input} --threads 1`);
      expect(bytesAfter("threads.parquet", `urikit dedupe ${input} --threads 2`).equals(one)).toBe(true);
      expect(bytesAfter("plain.parquet", `"$NODE" --no-expose-wasm "$MAIN" dedupe ${input}`).equals(one)).toBe(true);
    }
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

describe("a worker", () => {
  /** Runs a job on four threads, after a script that runs on each thread. */
  function runAfter(script, ...flags) {
    const env = {
      NODE_OPTIONS: `--require ${pathTo("before.cjs", `const threads = require("node:worker_threads"); ${script}`)}`,
    };
    const program = `
      import { dedupe } from "urikit/node";
      const job = dedupe(${JSON.stringify(LISTS.lines)}, { write() {} }, { threads: 4 });
      console.log(await job.then(({ read }) => read, ({ message }) => message));`;
    const args = [...flags, "--input-type=module", "-e", program];
    const { status, stdout } = spawnSync(process.execPath, args, { env, encoding: "utf8", timeout: 20_000 });
    return [status, stdout.trim()];
  }

  it("that cannot start fails the job, and the others end", () => {
    expect(runAfter('if (threads.threadId === 2) throw new Error("broken");')).toEqual([0, "broken"]);
  });

  it.each([
    ["throws", 'throw new Error("broken")', "broken"],
    ["ends", "process.exit()", "a worker thread has stopped"],
  ])("that %s while it has a block fails the job", (_, act, message) => {
    // The main thread is held up, so that a worker is sure to get a block.
    const script = `
      const fs = require("node:fs");
      const { readSync } = fs;
      fs.readSync = (...args) => {
        if (args[3] !== 256 * 1024) return readSync(...args);
        if (!threads.isMainThread) Atomics.store = () => { ${act}; };
        else Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 300);
        return readSync(...args);
      };`;
    expect(runAfter(script)).toEqual([0, message]);
  });

  it("that is ready before the next has been started is not waited for", () => {
    const hooks = `export async function resolve(name, context, next) {
      if (name === "node:worker_threads" && context.parentURL.endsWith("pool.js")) await new Promise((go) => setTimeout(go, 700));
      return next(name, context);
    }`;
    const script = `if (threads.isMainThread) require("node:module").register(${JSON.stringify(pathToFileURL(pathTo("hooks.mjs", hooks)))});`;
    expect(runAfter(script)).toEqual([0, "40000"]);
  });

  it.skipIf(process.platform !== "linux").each([4, 12, 13, 16])(
    "is not started without room in %i GB of addresses",
    async (size) => {
      const { status, stdout } = shell(`ulimit -v ${size}000000; urikit dedupe -q --invalid keep --threads 8 list.txt`);
      expect([status, stdout === (await run(LISTS.lines, {})).text]).toEqual([0, true]);
    },
  );

  it("that meets a full disk ends the job with status 2", () => {
    expect(shell("urikit dedupe -q --threads 3 list.txt >/dev/full")).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("cannot write the output: no space left on device"),
    });
  });
});

it("jobs that run at once do not disturb each other", async () => {
  const { text } = await run(LISTS.lines, {});
  const outcomes = await Promise.all(
    [{}, { threads: 2 }, { memory: 1024 }].map((machine) => run(LISTS.lines, machine)),
  );
  expect(outcomes.map((outcome) => outcome.text === text)).toEqual([true, true, true]);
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
