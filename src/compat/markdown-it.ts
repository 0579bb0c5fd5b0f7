import { type FindOptions, findLinks } from "../find/links/find.js";
import { marksInLinks } from "../find/markdown/emphasis.js";
import { OpenElements } from "../find/markdown/raw-html.js";
import { splitAtLinks } from "./split-at-links.js";

// The parts of markdown-it that the plug-in uses. They are declared here, so that its types are no dependency.

interface Token {
  type: string;
  content: string;
  level: number;
  markup: string;
  info: string;
  children: Token[] | null;
  attrSet(name: string, value: string): void;
}

interface CoreState {
  tokens: Token[];
  Token: new (type: string, tag: string, nesting: -1 | 0 | 1) => Token;
}

interface InlineState {
  src: string;
  pos: number;
  pending: string;
  /** Above 0 within a link. Some of the published types lack it. */
  linkLevel?: number;
}

interface MarkdownIt {
  core: { ruler: { after(after: string, name: string, rule: (state: CoreState) => void): void } };
  inline: {
    ruler: { after(after: string, name: string, rule: (state: InlineState, silent: boolean) => boolean): void };
  };
  disable(names: string, ignoreInvalid: boolean): unknown;
  normalizeLink(url: string): string;
  validateLink(url: string): boolean;
}

/** Adjacent text tokens with their links. An escape stays a token of its own, which the typographer leaves alone. */
function linked(run: Token[], md: MarkdownIt, { Token }: CoreState, options: FindOptions): Token[] {
  const links = findLinks(run.map(({ content }) => content).join(""), options)
    .map((link) => ({ ...link, href: md.normalizeLink(link.href) }))
    .filter(({ href }) => md.validateLink(href));
  if (links.length === 0) return run;
  let level = run[0]?.level ?? 0;
  // markdown-it marks its own bare links so, and its typographer and other plug-ins look for that.
  const auto = { markup: "linkify", info: "auto" };
  return Array.from(
    splitAtLinks(run, ({ content }) => content, links),
    (piece) => {
      if ("node" in piece) return Object.assign(new Token("", "", 0), piece.node, { content: piece.text, level });
      if ("closes" in piece) return Object.assign(new Token("link_close", "a", -1), auto, { level: --level });
      const open = Object.assign(new Token("link_open", "a", 1), auto, { level: level++ });
      open.attrSet("href", piece.opens.href);
      return open;
    },
  );
}

function withLinks(tokens: Token[], link: (run: Token[]) => Token[]): Token[] {
  const elements = new OpenElements();
  const result: Token[][] = [];
  let run: Token[] = [];
  let openLinks = 0;
  for (const token of tokens) {
    if ((token.type === "text" || token.type === "text_special") && openLinks === 0 && elements.context === "text") {
      run.push(token);
      continue;
    }
    result.push(link(run), [token]);
    run = [];
    if (token.type === "html_inline") elements.pass(token.content);
    openLinks += Number(token.type === "link_open") - Number(token.type === "link_close");
  }
  return [...result, link(run)].flat();
}

/**
 * A markdown-it plug-in that turns bare links into links, as `findLinks` finds them. It replaces the `linkify` rules.
 *
 * @example
 * import MarkdownIt from "markdown-it";
 * import links from "urikit/markdown-it";
 *
 * new MarkdownIt().use(links, { emails: false }).renderInline("See example.com/é."); // => 'See <a href="https://example.com/%C3%A9">example.com/é</a>.'
 */
export default function markdownItLinks(md: MarkdownIt, options: FindOptions = {}): void {
  const marks = new WeakMap<InlineState, Set<number>>();
  md.disable("linkify", true);
  md.inline.ruler.after("text", "urikit_marks", (state, silent) => {
    const mark = state.src.charAt(state.pos);
    if (!"*_~".includes(mark) || (state.linkLevel ?? 0) > 0) return false;
    if (!marks.has(state)) marks.set(state, marksInLinks(state.src, options));
    if (!marks.get(state)?.has(state.pos)) return false;
    if (!silent) state.pending += mark;
    state.pos++;
    return true;
  });
  md.core.ruler.after("inline", "urikit_links", (state) => {
    for (const token of state.tokens)
      if (token.type === "inline" && token.children !== null)
        token.children = withLinks(token.children, (run) => linked(run, md, state, options));
  });
}
