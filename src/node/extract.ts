import type { DocumentLink } from "../find/values/stream.js";
import { encode } from "../lists/bytes.js";
import { RowContext } from "../lists/context.js";
import { RowWriter } from "../lists/jobs/writer.js";
import { type DocumentOptions, linksOf } from "./documents/read.js";
import type { JobOptions } from "./job.js";
import type { Target } from "./sink.js";
import { nameOf, Sources } from "./source.js";
import { openTarget } from "./target.js";

export interface ExtractOptions extends DocumentOptions, Pick<JobOptions, "json" | "onProgress" | "beforeWrite"> {}

export interface Extracted extends DocumentLink {
  file: string;
}

/** Lines are written this many at a time, since one token may hold millions of links. */
const BATCH_LINKS = 4096;

/** Writes a line for each link in some documents. */
export async function extract(
  paths: readonly string[],
  target: Target,
  options: ExtractOptions,
  lineOf: (link: Extracted) => string | undefined,
): Promise<void> {
  const context = new RowContext({ base: options.base });
  const [sources, writer] = [new Sources(), new RowWriter({ json: options.json }, context, false)];
  const sink = openTarget(target, { inputs: paths, sources, writer, addColumn: undefined, isSafe: false });
  let rows = 0;
  try {
    for (const path of paths) {
      for await (const links of linksOf(sources, path, { ...options, base: context.options.base })) {
        for (let start = 0; start === 0 || start < links.length; start += BATCH_LINKS) {
          const batch = links.slice(start, start + BATCH_LINKS);
          const lines = batch.flatMap((link) => lineOf({ file: nameOf(path), ...link }) ?? []);
          rows += batch.length;
          options.beforeWrite?.();
          if (lines.length > 0) await sink.write(encode(`${lines.join("\n")}\n`));
          await options.onProgress?.({ stage: "reading", rows, share: undefined });
        }
      }
    }
    await sink.close();
  } finally {
    sink.dispose();
    sources.close();
  }
}
