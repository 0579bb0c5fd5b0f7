import { HtmlStream } from "../../find/html/stream.js";
import { schemeOf } from "../../syntax/uri/split.js";
import type { Batch } from "../batch.js";
import { readLinks } from "../input/links.js";
import { TextReader } from "../input/text.js";
import type { Open } from "../list.js";
import { batchOfPlaced, linesOrigin } from "./lines.js";

/** The links of a page, or of a browser's exported bookmarks. */
export const openHtml: Open = async (input, { base }) => {
  const origin = linesOrigin(input.name);
  const reader = new TextReader();

  async function* batches(): AsyncGenerator<Batch> {
    for await (const links of readLinks(input.name, reader.read(input), new HtmlStream({ base }))) {
      const items = links.map(({ link: { line, column, href }, decoded }) => {
        // An absolute URL stays as it is written, unless a browser would take line breaks out of it.
        const isKept = (schemeOf(decoded) !== null && !/[\t\n\r]/.test(decoded)) || decoded.includes("\uFFFD");
        return { line, column, text: reader.encode(isKept ? decoded : (href ?? decoded)) };
      });
      if (items.length > 0) yield batchOfPlaced(origin, items);
    }
  }
  return { origin, batches: batches() };
};
