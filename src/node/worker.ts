// A worker thread of the pool (pool.ts). It helps with each pass that the main thread sends it.
import { on } from "node:events";
import { type MessagePort, parentPort, workerData } from "node:worker_threads";
import type { RowContext } from "../lists/context.js";
import { dedupeJob } from "../lists/jobs/dedupe.js";
import { diffJob } from "../lists/jobs/diff.js";
import { filterJob } from "../lists/jobs/filter.js";
import type { Job } from "../lists/jobs/job.js";
import { rewriteJob, type VisitorSpec, visitorFrom } from "../lists/jobs/rewrite.js";
import { compile } from "../lists/keys/spec.js";
import { Pipeline } from "../lists/pipeline.js";
import type { Row } from "../lists/row.js";
import { RowWriter } from "../lists/writer.js";
import { Kernel } from "./kernel.js";
import { Pass } from "./pass.js";
import type { PassSpec, WorkerSpec } from "./pool.js";
import { ABORTED, Ring } from "./ring.js";
import { runToEnd } from "./run-to-end.js";
import { syntaxOf } from "./syntax.js";
import { eachFor } from "./watchdog.js";

type MakeJob = (options: never) => Job<Row, unknown> | Promise<Job<Row, unknown>>;

const JOBS: Record<string, MakeJob> = {
  dedupe: dedupeJob,
  diff: diffJob,
  filter: filterJob,
  facts: async () => (await import("../lists/jobs/report.js")).factsJob(),
};

async function pipelineOf({ kernel, keys, job, needs, writing, budget }: WorkerSpec): Promise<Pipeline> {
  const keyer = keys && (await compile(keys));
  // A job without keys visits each row.
  const visitor = keyer ? undefined : await visitorFrom(job?.options as VisitorSpec);
  const writer = await RowWriter.create(writing, (keyer ?? visitor)?.context as RowContext);
  return new Pipeline({
    engine: new Kernel(kernel, keyer),
    keyer,
    each: eachFor(keyer),
    needs,
    job: visitor
      ? rewriteJob(visitor, { writer, spec: job?.options as VisitorSpec })
      : job && (await JOBS[job.name]?.(job.options as never)),
    writer,
    budget,
  });
}

async function runPasses(port: MessagePort): Promise<void> {
  const pipeline = await pipelineOf(workerData as WorkerSpec);
  const passes = on(port, "message") as AsyncIterable<[PassSpec]>;
  port.postMessage("ready");

  for await (const [{ counters, file, layout, part, files }] of passes) {
    const ring = new Ring(counters);
    if (ring.isOver) continue;
    const pass = new Pass(pipeline, ring, { ...part, origin: { file, layout, syntax: await syntaxOf(layout) } }, files);
    try {
      for (let seen = ring.changes; !ring.isOver; seen = ring.changes) if (!(await pass.step())) ring.wait(seen);
    } catch (error) {
      ring.abort();
      if (error !== ABORTED) throw error;
    }
  }
}

runToEnd(() => runPasses(parentPort as MessagePort));
