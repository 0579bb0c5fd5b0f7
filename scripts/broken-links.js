import { existsSync, readFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import MarkdownIt from "markdown-it";

const tokensOf = (file) => new MarkdownIt().parse(readFileSync(file, "utf8"), {});

/** The anchors that GitHub gives a page's headings. A repeated one gets "-1", "-2" and so on. */
function anchorsOf(file) {
  const anchors = new Set();
  const headings = tokensOf(file).filter((_, index, tokens) => tokens[index - 1]?.type === "heading_open");
  for (const { children } of headings) {
    const title = children.map(({ content }) => content).join("");
    const slug = title
      .replace(/[^\p{L}\p{N}_ -]/gu, "")
      .replaceAll(" ", "-")
      .toLowerCase();
    let anchor = slug;
    for (let repeat = 1; anchors.has(anchor); repeat++) anchor = `${slug}-${repeat}`;
    anchors.add(anchor);
  }
  return anchors;
}

/** The relative links and images of a Markdown page that lead to no file inside `root`, or to no heading of it. */
export function brokenLinks(root, page) {
  const source = join(root, page);
  function resolves(target) {
    const [path, anchor] = target.split("#").map(decodeURIComponent);
    const file = path === "" ? source : join(dirname(source), path);
    if (relative(root, file).startsWith("..") || !existsSync(file)) return false;
    return anchor === undefined || anchorsOf(file).has(anchor);
  }
  return tokensOf(source)
    .flatMap(({ children }) => children ?? [])
    .map((token) => token.attrGet("href") ?? token.attrGet("src"))
    .filter((target) => target !== null && !/^[a-z]+:/.test(target) && !resolves(target));
}
