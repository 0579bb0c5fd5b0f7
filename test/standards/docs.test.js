import { readFileSync } from "node:fs";
import { standards } from "urikit";
import { expect, it } from "vitest";

const ROOT = new URL("../../", import.meta.url);
const read = (path) => readFileSync(new URL(path, ROOT), "utf8");
const captures = (text, pattern) => [...text.matchAll(pattern)].map((match) => match[1]);

it("docs/reference/problems.md lists the codes that there are", () => {
  const listed = captures(read("docs/reference/problems.md"), /^\| `([\w-]+)` +\|/gm);
  expect(listed.sort()).toEqual(captures(read("src/syntax/core/codes.ts"), /\| "([\w-]+)"/g).sort());
});

it("docs/standards.md names every profile and alias", () => {
  const page = read("docs/standards.md");
  const ids = standards.flatMap(({ id, aliases }) => [id, ...aliases]);
  expect(ids.filter((id) => !page.includes(`\`${id}\``))).toEqual([]);
});
