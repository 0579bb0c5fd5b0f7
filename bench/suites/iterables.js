// urikit/lists in a program, beside what one would write without it. The Set applies no rules, so it merges less.
import { do_not_optimize } from "mitata";
import { crawl } from "urikit/crawl";
import { dedupe, Seen } from "urikit/lists";
import { flat, readLines } from "../support/corpus.js";
import { crawledUrls, tagged } from "../support/crawled-list.js";
import { timePasses } from "../support/loop.js";
import { takeTurns } from "../support/rounds.js";
import { row } from "../support/row.js";

const ROWS = 1_000_000;
const ROUND_MS = 200;
const OPTIONS = { rules: crawl };

const WAYS = {
  set(urls) {
    const hrefs = new Set();
    for (const url of urls) hrefs.add(new URL(url).href);
    do_not_optimize(hrefs.size);
  },
  Seen(urls) {
    const seen = new Seen(OPTIONS);
    for (const url of urls) seen.add(url);
    do_not_optimize(seen.size);
  },
  dedupe(urls) {
    for (const url of dedupe(urls, OPTIONS)) do_not_optimize(url);
  },
};

const LISTS = {
  corpus: () => ["web-crawl and web-doc-links", readLines("web-crawl.txt", "web-doc-links.txt"), 5],
  crawled: () => ["a million rows of a crawl", Array.from(crawledUrls(ROWS), flat), 3],
  tagged: () => ["a million rows, three in ten tagged", Array.from(tagged(crawledUrls(ROWS)), flat), 3],
};

export const PARTS = Object.keys(LISTS);

export default function* (parts) {
  for (const part of parts) {
    const [list, all, rounds] = LISTS[part]();
    const urls = all.filter((url) => URL.canParse(url));
    const timed = (run) => () => {
      globalThis.gc();
      return timePasses(run, [urls], ROUND_MS) / urls.length;
    };
    const { set, ...ours } = takeTurns(rounds, {
      set: timed(WAYS.set),
      Seen: timed(WAYS.Seen),
      dedupe: timed(WAYS.dedupe),
    });
    for (const [name, time] of Object.entries(ours))
      yield row({
        work: `${name} with crawl, ${list}`,
        peer: "Set of new URL",
        unit: "ns",
        ours: time,
        theirs: set,
        atLeast: 2,
      });
  }
}
