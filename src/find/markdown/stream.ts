import { Locator, type Place } from "../links/locator.js";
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
): AsyncGenerator<(MarkdownLink & Place)[]> {
  const [scanner, locator] = [new MarkdownScanner(options), new Locator()];
  const isWanted = ({ href, text }: MarkdownLink): boolean =>
    href === null ? options.base !== undefined || SCHEME.test(decodeDestination(text)) : !href.startsWith("data:");
  const placed = (links: MarkdownLink[]): (MarkdownLink & Place)[] =>
    links.filter(isWanted).map((link) => Object.assign(link, locator.moveTo(link.start)));
  for await (const chunk of chunks) {
    locator.add(chunk);
    yield placed(scanner.write(chunk, false));
    locator.moveTo(scanner.settled);
  }
  yield placed(scanner.write("", true));
}
