// Every relative link in the Markdown files leads to a file that exists, and to a heading that it has.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { brokenLinks } from "../../scripts/broken-links.js";
import { ROOT } from "./support.js";

const PAGES = [
  ...readdirSync(ROOT),
  ...readdirSync(join(ROOT, "docs"), { recursive: true }).map((path) => `docs/${path}`),
  ...readdirSync(join(ROOT, "packages")).map((name) => `packages/${name}/README.md`),
].filter((path) => path.endsWith(".md"));

it.each(PAGES)("the links of %s resolve", (page) => {
  expect(brokenLinks(ROOT, page)).toEqual([]);
});
