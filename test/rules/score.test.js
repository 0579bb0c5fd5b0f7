import { createRequire } from "node:module";
import { beforeAll, expect, it } from "vitest";
import { describeShared, sharedPath } from "../support/shared.js";
import { learn } from "./scoring.js";

describeShared("on pages that it did not learn from, the learner", () => {
  let scores;
  beforeAll(() => {
    const { crossScore, files, load } = createRequire(import.meta.url)(sharedPath("evidence/score.mjs"));
    scores = files(sharedPath("evidence")).map(([name, path]) => {
      const pages = load(path);
      return { name, ...crossScore(pages, learn), byCrawl: crossScore(pages, () => learn([])).wrong };
    });
  });
  const total = (some, field) => some.reduce((sum, score) => sum + score[field], 0);

  it("removes 80% of the redundant URLs of real crawls, with at most 40 wrong merges", () => {
    const crawls = scores.filter(({ name }) => !name.startsWith("mirror-"));
    expect(total(crawls, "right") / total(crawls, "redundant")).toBeGreaterThanOrEqual(0.8);
    expect(total(crawls, "wrong")).toBeLessThanOrEqual(40);
  });

  it("makes at most 45 wrong merges with the mirrors", () => expect(total(scores, "wrong")).toBeLessThanOrEqual(45));

  // In three files crawl itself is past 1%: URLs that differ in a default port or a fragment had other digests.
  it("adds to crawl's wrong merges at most 1% of any file's distinct pages", () => {
    const isSpoiled = ({ urls, redundant, wrong, byCrawl }) => wrong - byCrawl > 0.01 * (urls - redundant);
    expect(scores.filter(isSpoiled)).toEqual([]);
  });
});
