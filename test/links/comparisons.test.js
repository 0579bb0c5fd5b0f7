// Each of these suites records its own project's choices, so a score is a comparison, and not conformance.
import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { describeShared, readJson } from "../support/shared.js";
import { textsIn } from "./support.js";

const DOCS = readFileSync(new URL("../../docs/find-links.md", import.meta.url), "utf8");
const same = (a, b) => JSON.stringify(a) === JSON.stringify(b);

describeShared("other projects' cases", () => {
  it.for([
    ["twitter-text", "twitter-text/urls.json", ({ text, links }) => same(textsIn(text), links)],
    ["linkify-it", "linkify-it/cases.json", ({ text, first }) => (textsIn(text)[0] ?? null) === first],
    [
      "GFM",
      "gfm-autolink.json",
      ({ markdown, links }) =>
        same(
          textsIn(markdown),
          links.map(({ text }) => text),
        ),
    ],
  ])("%s: docs/find-links.md has the score", async ([name, path, agrees], { annotate }) => {
    const cases = readJson(`conformance/links/${path}`);
    const score = `${cases.filter(agrees).length} of ${cases.length}`;
    await annotate(score);
    expect(DOCS.match(new RegExp(`^\\| ${name} +\\| (\\d+ of \\d+)`, "m"))?.[1]).toBe(score);
  });
});
