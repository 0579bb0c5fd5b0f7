import { HtmlStream } from "../find/html/stream.js";
import type { FindOptions } from "../find/links/find.js";
import type { Place } from "../find/links/locator.js";
import { linksInText } from "../find/links/stream.js";
import { linksInXml } from "../find/xml/stream.js";
import { encode } from "../lists/bytes.js";
import { RowContext } from "../lists/context.js";
import { ListError } from "../lists/error.js";
import type { Input } from "../lists/input/input.js";
import { extensionOf, markupOf } from "../lists/input/sniff.js";
import { inUtf8, TextReader } from "../lists/input/text.js";
import { RowWriter } from "../lists/jobs/writer.js";
import { MAX_DEPTH } from "../lists/limits.js";
import { encoding } from "../syntax/charsets/encoding.js";
import type { JobOptions } from "./job.js";
import type { Target } from "./sink.js";
import { nameOf, Sources } from "./source.js";
import { openTarget } from "./target.js";

export interface ExtractOptions
  extends FindOptions,
    Pick<JobOptions, "base" | "charset" | "json" | "onProgress" | "beforeWrite"> {
  format?: "text" | "markdown" | "html" | "xml" | undefined;
}

export interface Extracted extends Place {
  file: string;
  text: string;
  /** Null for a page's link that is invalid, or relative without a base. */
  href: string | null;
  element?: string;
  attribute?: string;
}

const EXTENSIONS = { html: "html htm xhtml shtml svg", xml: "xml rss atom opml", text: "txt md markdown" };

async function formatOf(path: string, input: Input, { format, base }: ExtractOptions): Promise<string> {
  const named = Object.entries(EXTENSIONS).find(([, names]) => names.split(" ").includes(extensionOf(path)))?.[0];
  return format ?? named ?? (await markupOf(input)) ?? (base === undefined ? "text" : "html");
}

async function* linksOf(
  sources: Sources,
  path: string,
  options: ExtractOptions,
): AsyncGenerator<Omit<Extracted, "file">[]> {
  const { base, charset } = options;
  const { input, binary } = await sources.openBytes(path);
  if (binary !== undefined)
    throw new ListError(
      "unreadable",
      `${input.name}: this is a zip, a workbook or Parquet; for a table's URLs, use dedupe --urls`,
    );
  const text = await inUtf8(input, charset);
  const format = await formatOf(path, text, options);
  const chunks = new TextReader().readStrictly(text);
  if (format === "xml") {
    const fault = yield* linksInXml(chunks, options, MAX_DEPTH);
    if (fault !== undefined) throw new ListError("damaged", `${input.name}: the XML is cut off or damaged (${fault})`);
  } else if (format === "html") {
    const stream = new HtmlStream({ base, encoding: charset ? encoding(charset) : undefined });
    const shown = (links: ReturnType<HtmlStream["end"]>): Omit<Extracted, "file">[] =>
      links.map(({ line, column, text, href, element, attribute }) => ({
        line,
        column,
        text,
        href,
        element,
        attribute,
      }));
    for await (const chunk of chunks) yield shown(stream.write(chunk));
    yield shown(stream.end());
    if (stream.isInTag) throw new ListError("damaged", `${input.name}: the page is cut off within a tag`);
  } else {
    yield* linksInText(chunks, options);
  }
}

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
        const lines = links.flatMap((link) => lineOf({ file: nameOf(path), ...link }) ?? []);
        rows += links.length;
        options.beforeWrite?.();
        if (lines.length > 0) await sink.write(encode(`${lines.join("\n")}\n`));
        await options.onProgress?.({ stage: "reading", rows, share: undefined });
      }
    }
    await sink.close();
  } finally {
    sink.dispose();
    sources.close();
  }
}
