import { Locator } from "../links/locator.js";
import type { DocumentLink } from "../values/stream.js";
import { decodeDestination } from "./escapes.js";
import { MarkdownScanner } from "./scanner.js";
import type { MarkdownLink, MarkdownOptions } from "./types.js";

const SCHEME = /^[\0- ]*[A-Za-z][A-Za-z\d+.-]*:/;

/**
 * The links of a Markdown document, a batch for each chunk. They are those of `findMarkdownLinks`, except that `data:`
 * URLs are left out, and without a base the relative ones too.
 * An `href` of null therefore marks an invalid link.
 */
export async function* linksInMarkdown(
  chunks: AsyncIterable<string>,
  options: MarkdownOptions,
): AsyncGenerator<DocumentLink[]> {
  const [scanner, locator] = [new MarkdownScanner(options), new Locator()];
  const isWanted = ({ href, text }: MarkdownLink): boolean =>
    href === null ? options.base !== undefined || SCHEME.test(decodeDestination(text)) : !href.startsWith("data:");
  const placed = (links: MarkdownLink[]): DocumentLink[] =>
    links.filter(isWanted).map(({ text, start, href, element, attribute, rel, anchorText }) => {
      const { line, column } = locator.moveTo(start);
      return { line, column, text, href, element, attribute, rel, anchorText };
    });
  for await (const chunk of chunks) {
    locator.add(chunk);
    yield placed(scanner.write(chunk, false));
    locator.moveTo(scanner.settled);
  }
  yield placed(scanner.write("", true));
}
