// What the evidence's score.mjs asks of a learner: `node ../shared/evidence/score.mjs test/rules/scoring.js`.
import { crawl } from "urikit/crawl";
import * as lists from "urikit/lists";

function recordOf(row) {
  const [url, status, digest, canonical, timestamp] = row.split("\t");
  return { url, status, digest, canonical, timestamp };
}

/** Gives a key function, learned from nothing but the rows of some pages. */
export function learn(pages) {
  const rules = [...crawl, ...lists.loadRules(lists.learn(pages.flatMap(({ rows }) => rows.map(recordOf))))];
  return (url) => lists.keyOf(url, { rules }) ?? url;
}
