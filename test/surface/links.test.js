// Every relative link in the Markdown files leads to a file that exists, and to a heading that it has.
import { existsSync, readdirSync } from "node:fs";
import { join, posix } from "node:path";
import MarkdownIt from "markdown-it";
import { expect, it } from "vitest";
import { ROOT, read } from "./support.js";

const PAGES = [
  ...readdirSync(ROOT),
  ...readdirSync(join(ROOT, "docs"), { recursive: true }).map((path) => `docs/${path}`),
  ...readdirSync(join(ROOT, "packages")).map((name) => `packages/${name}/README.md`),
].filter((path) => path.endsWith(".md"));

const tokensOf = (page) => new MarkdownIt().parse(read(page), {});

/** The anchors that GitHub gives a page's headings. A repeated one gets "-1", "-2" and so on. */
function anchorsOf(page) {
  const anchors = new Set();
  const headings = tokensOf(page).filter((_, index, tokens) => tokens[index - 1]?.type === "heading_open");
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

function resolves(target, page) {
  const [path, anchor] = target.split("#").map(decodeURIComponent);
  const file = path === "" ? page : posix.join(posix.dirname(page), path);
  return existsSync(join(ROOT, file)) && (anchor === undefined || anchorsOf(file).has(anchor));
}

it.each(PAGES)("the links of %s resolve", (page) => {
  const relative = tokensOf(page)
    .flatMap(({ children }) => children ?? [])
    .map((token) => token.attrGet("href") ?? token.attrGet("src"))
    .filter((target) => target !== null && !/^[a-z]+:/.test(target));
  expect(relative.filter((target) => !resolves(target, page))).toEqual([]);
});
