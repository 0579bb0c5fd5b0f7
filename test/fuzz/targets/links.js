import { ok, deepStrictEqual as same } from "node:assert";
import { tryParse } from "urikit";
import { findHtmlLinks } from "urikit/html";
import { findLinks } from "urikit/links";
import { parseScheme } from "urikit/schemes";
import { DRIVERS } from "../../support/drivers.js";

function areSlicesInOrder(input, links) {
  let done = 0;
  for (const { text, start, end } of links) {
    same(text, input.slice(start, end));
    ok(done <= start && start < end, "links overlap");
    done = end;
  }
}

export default {
  text: {
    run(before, after) {
      for (const tailoring of [true, false]) {
        const links = findLinks(before + after, { tailoring });
        areSlicesInOrder(before + after, links);
        for (const { href } of links) ok(!/^(?:\w*script|data)$/.test((tryParse(href) ?? parseScheme(href)).scheme));
      }
    },
  },
  html: {
    seeds: DRIVERS.find(({ name }) => name.endsWith(" findHtmlLinks")).samples,
    run: (html) => areSlicesInOrder(html, findHtmlLinks(html, { base: "https://example.com/" })),
  },
};
