import { type FindOptions, findLinks } from "../links/find.js";
import { Locator } from "../links/locator.js";
import type { Found } from "../links/stream.js";
import { XmlWalker } from "./walker.js";

// Namespaces in XML §2.2: a namespace name identifies, and is not meant for retrieval.
const NAMES_NAMESPACES = /^(?:xmlns(?::|$)|xsi:(?:noNamespaceS|s)chemaLocation$)/;

/** The links in the text and the attributes of XML, with entities decoded, a batch for each chunk. */
export async function* linksInXml(
  chunks: AsyncIterable<string>,
  options: FindOptions,
  maxDepth: number,
): AsyncGenerator<Found[], string | undefined> {
  const locator = new Locator();
  const found: Found[] = [];
  let text = "";
  /** For each piece of the text since the last tag: its index there, and its offset in the document. */
  let pieces: { index: number; offset: number }[] = [];

  function endText(): void {
    let at = 0;
    for (const { start, text: written, href } of findLinks(text, options)) {
      while ((pieces[at + 1]?.index ?? Number.POSITIVE_INFINITY) <= start) at++;
      const { index = 0, offset = 0 } = pieces[at] ?? {};
      found.push({ ...locator.moveTo(offset + start - index), text: written, href });
    }
    [text, pieces] = ["", []];
  }

  const walker = new XmlWalker(
    {
      onOpen(_, attributes, offset) {
        endText();
        for (const [name, value] of Object.entries(attributes)) {
          for (const link of NAMES_NAMESPACES.test(name) ? [] : findLinks(value, options))
            found.push({ ...locator.moveTo(offset), text: link.text, href: link.href });
        }
      },
      onText(piece, offset) {
        pieces.push({ index: text.length, offset });
        text += piece;
      },
      onClose: endText,
    },
    maxDepth,
  );
  for await (const chunk of chunks) {
    locator.add(chunk);
    walker.write(chunk);
    locator.moveTo(pieces[0]?.offset ?? walker.settled);
    yield found.splice(0);
  }
  walker.end();
  return walker.fault;
}
