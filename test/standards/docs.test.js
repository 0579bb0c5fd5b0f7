import { readdirSync, readFileSync } from "node:fs";
import { standards } from "urikit";
import { describe, expect, it } from "vitest";

const ROOT = new URL("../../", import.meta.url);
const read = (path) => readFileSync(new URL(path, ROOT), "utf8");
const captures = (text, pattern) => [...text.matchAll(pattern)].map((match) => match[1]);

const source = readdirSync(new URL("src", ROOT), { recursive: true })
  .filter((path) => path.endsWith(".ts"))
  .map((path) => read(`src/${path}`).replace(/^\s*(?:\/\/|\/?\*).*$/gm, ""))
  .join("\n");

// A code is a literal of this shape, given as `code` or as an early argument of a function that reports.
const CODE = String.raw`"([A-Za-z]\w*(?:-\w+)+|FO[A-Z]{2}\d{4})"`;
const REPORTER = String.raw`\w*(?:[Ee]rror|[Ww]arn|[Ff]ail|[Ff]ault|[Pp]roblem|[Rr]eport|[Rr]efuse|[Rr]eject)\w*`;
const used = new Set([
  ...captures(source, new RegExp(String.raw`(?:\bcode(?::| =) |${REPORTER}\(\s*(?:[^,;"\n]+,\s*){0,3})${CODE}`, "g")),
  // Or it stands in a note of the command, after the place.
  ...captures(source, /column\}: (\w+(?:-\w+)+): /g),
  ...captures(source, /unknownName\(\s*"([\w-]+)"/g).map((kind) => `unknown-${kind}`),
]);

describe("docs/problems.md", () => {
  const listed = captures(read("docs/problems.md"), /^\| `([\w-]+)` +\|/gm);

  it("lists every code in the source", () => {
    expect([...used].filter((code) => !listed.includes(code))).toEqual([]);
  });

  // This also fails for a code that is reported in a way that the patterns above do not know.
  it("lists no other", () => {
    expect(listed.filter((code) => !used.has(code))).toEqual([]);
  });
});

it("docs/standards.md names every profile and alias", () => {
  const page = read("docs/standards.md");
  const ids = standards.flatMap(({ id, aliases }) => [id, ...aliases]);
  expect(ids.filter((id) => !page.includes(`\`${id}\``))).toEqual([]);
});
