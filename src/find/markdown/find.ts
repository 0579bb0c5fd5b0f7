import { requireString } from "../../syntax/core/error.js";
import { MarkdownScanner } from "./scanner.js";
import type { MarkdownLink, MarkdownOptions } from "./types.js";

/**
 * The links of a CommonMark or GFM document in order: links, images, definitions, autolinks, those of raw HTML, and
 * bare links in the text.
 *
 * A definition gives one link, whose `element` and `anchorText` come from its first use. Titles, images' descriptions
 * and comments give none. A fence or a comment that is never closed counts as code to the end of its container. Front
 * matter stands between `---` or `+++`, starts with a key or a comment, and ends within 1,000 lines.
 *
 * To keep the cost linear, a destination may have 32 open parentheses, and a block of over 256 Ki characters is read in
 * parts. The document is read once, so in `[a][b](d)`, `d` is a link even if a later definition of `b` would make it
 * text.
 *
 * @example
 * findMarkdownLinks("[Run](install.sh), see example.org", { base: "https://example.com" }).map(({ href }) => href); // => ["https://example.com/install.sh", "https://example.org/"]
 */
export function findMarkdownLinks(text: string, options: MarkdownOptions = {}): MarkdownLink[] {
  requireString(text);
  return new MarkdownScanner(options).write(text, true);
}
