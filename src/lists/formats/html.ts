import { HtmlStream } from "../../find/html/stream.js";
import { schemeOf } from "../../syntax/uri/split.js";
import type { Batch } from "../batch.js";
import { ListError } from "../error.js";
import { TextReader } from "../input/text.js";
import { MAX_RECORD_BYTES } from "../limits.js";
import type { Open } from "../list.js";
import { batchOfPlaced, linesOrigin } from "./lines.js";

/** The links of a page, or of a browser's exported bookmarks. */
export const openHtml: Open = async (input, { base }) => {
  const origin = linesOrigin(input.name);
  const [reader, stream] = [new TextReader(), new HtmlStream({ base })];

  function* batchOf(links: ReturnType<HtmlStream["write"]>): Generator<Batch> {
    const items = links.map(({ line, column, decoded, href }) => {
      // An absolute URL stays as it is written, unless a browser would take line breaks out of it.
      const isKept = (schemeOf(decoded) !== null && !/[\t\n\r]/.test(decoded)) || decoded.includes("\uFFFD");
      return { line, column, text: reader.encode(isKept ? decoded : (href ?? decoded)) };
    });
    if (items.length > 0) yield batchOfPlaced(origin, items);
  }

  async function* batches(): AsyncGenerator<Batch> {
    try {
      for await (const text of reader.read(input)) {
        yield* batchOf(stream.write(text));
        if (stream.unsettledLength > MAX_RECORD_BYTES)
          throw new ListError("too-large", `${input.name}: too-long: a tag has over ${MAX_RECORD_BYTES} bytes`);
      }
    } catch (error) {
      yield* batchOf(stream.end());
      throw error;
    }
    yield* batchOf(stream.end());
    if (stream.isInTag) throw new ListError("damaged", `${input.name}: the page is cut off within a tag`);
  }
  return { origin, batches: batches() };
};
