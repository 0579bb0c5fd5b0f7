import type { DocumentLink } from "../find/values/stream.js";
import { RowContext } from "../lists/context.js";
import { type DocumentOptions, linksOf } from "./documents/read.js";
import { isInPlace, notInPlace } from "./in-place.js";
import type { RunOptions } from "./options.js";
import { Outlet } from "./outlet.js";
import type { Target } from "./sink.js";
import { nameOf, Sources } from "./source.js";
import { outputFormatOf, writerFor } from "./target.js";

export interface ExtractOptions
  extends DocumentOptions,
    Pick<RunOptions, "json" | "outputFormat" | "onProgress" | "beforeWrite"> {}

/** Writes a line for each link in some documents. */
export async function extract(
  paths: readonly string[],
  target: Target,
  options: ExtractOptions,
  lineOf: (link: DocumentLink, file: string) => string | undefined,
): Promise<void> {
  if (isInPlace(target, paths)) throw notInPlace(target, "its links");
  const context = new RowContext({ base: options.base });
  const sources = new Sources();
  const { json, outputFormat } = options;
  const columns = outputFormatOf(target, options) && ["url"];
  const writer = await writerFor(target, { json, outputFormat, columns, isReport: true }, context);
  const outlet = new Outlet(target, paths, writer, options);
  let rows = 0;
  try {
    for (const path of paths) {
      const file = nameOf(path);
      for await (const links of linksOf(sources, path, { ...options, base: context.options.base })) {
        const texts = links.map((link) => lineOf(link, file)).filter((text) => text !== undefined);
        if (writer.conversion) for (const text of texts) outlet.write(writer.made([{ type: "string", text }], text));
        // The lines are joined first, since encoding each of them separately is slow.
        else if (texts.length > 0) outlet.write(texts.join(outlet.lineEnd));
        rows += links.length;
        await outlet.flush();
        await options.onProgress?.({ stage: "reading", rows, share: undefined });
      }
    }
    await outlet.close();
  } finally {
    outlet.dispose();
    sources.close();
  }
}
