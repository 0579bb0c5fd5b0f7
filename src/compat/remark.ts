import { type FindOptions, findLinks } from "../find/links/find.js";
import { marksInLinks } from "../find/markdown/emphasis.js";
import { OpenElements } from "../find/markdown/raw-html.js";
import { splitAtLinks } from "./split-at-links.js";

// The parts of mdast and unified that the plug-in uses. They are declared here, so that their types are no dependency.

interface Node {
  type: string;
  /** Of a JSX element in MDX. */
  name?: string | null | undefined;
  value?: string | undefined;
  url?: string | undefined;
  title?: string | null | undefined;
  data?: unknown;
  children?: Node[] | undefined;
  position?: { start: { offset?: number | undefined }; end: { offset?: number | undefined } } | undefined;
}

interface Processor {
  data(): object;
}

const GFM_AUTOLINKS = ["protocolAutolink", "wwwAutolink", "emailAutolink"];
const EMPHASIS = ["emphasis", "strong", "delete"];
const LINKS = ["link", "linkReference"];
const JSX_LINKS_AND_CODE = ["a", "code", "pre"];
const BLOCKS_OF_TEXT = ["paragraph", "heading", "tableCell"];

const textOf = (node: Node): string => node.value ?? "";

/** Whether remark-gfm made this link from text after parsing, which leaves it without a position. */
function isGfmAutolink({ type, url, title, data, position, children = [] }: Node): boolean {
  const [text, other] = children;
  if (type !== "link" || position || title || data || other || text?.type !== "text") return false;
  return ["", "http://", "mailto:"].some((prefix) => url === prefix + textOf(text));
}

class Linker {
  readonly #source: string;
  readonly #options: FindOptions;
  #elements = new OpenElements();
  #marksInLinks: Set<number> | undefined;

  constructor(source: string, options: FindOptions) {
    this.#source = source;
    this.#options = options;
  }

  visit(parent: Node): void {
    if (parent.children === undefined || LINKS.includes(parent.type) || JSX_LINKS_AND_CODE.includes(parent.name ?? ""))
      return;
    if (BLOCKS_OF_TEXT.includes(parent.type)) this.#elements = new OpenElements();
    const result: Node[][] = [];
    let run: Node[] = [];
    for (const node of this.#unwrapped(parent)) {
      if (node.type === "text" && this.#elements.context === "text") {
        run.push(node);
        continue;
      }
      result.push(this.#linked(run), [node]);
      run = [];
      if (node.type === "html") this.#elements.pass(textOf(node));
      this.visit(node);
    }
    parent.children = [...result, this.#linked(run)].flat();
  }

  /** The children, with text again in place of remark-gfm's bare links and of emphasis within a bare link. */
  *#unwrapped(parent: Node): Generator<Node> {
    for (const node of parent.children ?? []) {
      const marks = this.#marksOf(node);
      if (marks !== undefined) {
        yield { type: "text", value: marks };
        yield* this.#unwrapped(node);
        yield { type: "text", value: marks };
      } else if (parent.position && isGfmAutolink(node)) yield* node.children ?? [];
      else yield node;
    }
  }

  /** The marks around emphasis, if those at either end belong to a bare link. The tree does not keep them. */
  #marksOf({ type, position }: Node): string | undefined {
    const [start, end] = [position?.start.offset, position?.end.offset];
    if (!EMPHASIS.includes(type) || start === undefined || end === undefined) return undefined;
    this.#marksInLinks ??= marksInLinks(this.#source, this.#options);
    if (!this.#marksInLinks.has(start) && !this.#marksInLinks.has(end - 1)) return undefined;
    return this.#source.slice(start, start + (type === "strong" || this.#source.startsWith("~~", start) ? 2 : 1));
  }

  #linked(run: Node[]): Node[] {
    const text = run.map(textOf).join("");
    const links = findLinks(text, this.#options);
    if (links.length === 0 && run.length < 2) return run;
    const nodes: Node[] = [];
    let siblings = nodes;
    for (const piece of splitAtLinks([text], String, links)) {
      if ("node" in piece) siblings.push({ type: "text", value: piece.text });
      else if ("closes" in piece) siblings = nodes;
      else {
        siblings = [];
        nodes.push({ type: "link", url: piece.opens.href, title: null, children: siblings });
      }
    }
    return nodes;
  }
}

/**
 * A remark plug-in that turns bare links into links, as `findLinks` finds them. It replaces remark-gfm's bare links.
 *
 * It may come before or after remark-gfm. The nodes that it makes have no `position`.
 *
 * @example
 * import remarkParse from "remark-parse";
 * import { unified } from "unified";
 * import links from "urikit/remark";
 *
 * const processor = unified().use(remarkParse).use(links, { emails: false });
 * processor.runSync(processor.parse("example.com/é")).children[0].children[0].url; // => "https://example.com/%C3%A9"
 */
export default function remarkLinks(
  this: Processor,
  options?: FindOptions | null,
): (tree: { type: string }, file: { toString(): string }) => undefined {
  const data: { micromarkExtensions?: unknown[] } = this.data();
  data.micromarkExtensions = [...(data.micromarkExtensions ?? []), { disable: { null: GFM_AUTOLINKS } }];
  return (tree, file) => {
    new Linker(String(file), options ?? {}).visit(tree);
  };
}
