import type { Link } from "../find/links/find.js";

/** A piece of a parser's text node, or the start or end of a link around such pieces. */
export type Piece<Node> = { node: Node; text: string } | { opens: Link } | { closes: Link };

/** Cuts adjacent text nodes at the edges of `links`, which were found in their joined text. No text is lost. */
export function* splitAtLinks<Node>(
  nodes: readonly Node[],
  textOf: (node: Node) => string,
  links: readonly Link[],
): Generator<Piece<Node>> {
  let [offset, passed] = [0, 0];
  for (const node of nodes) {
    const [text, start] = [textOf(node), offset];
    while (offset < start + text.length) {
      const link = links[passed];
      if (link?.start === offset) yield { opens: link };
      const edge = link === undefined ? Number.POSITIVE_INFINITY : offset < link.start ? link.start : link.end;
      const piece = text.slice(offset - start, edge - start);
      yield { node, text: piece };
      offset += piece.length;
      if (link?.end !== offset) continue;
      yield { closes: link };
      passed++;
    }
  }
}
