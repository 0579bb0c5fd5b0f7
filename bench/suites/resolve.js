import { resolve } from "urikit";
import { URL as WhatwgUrl } from "whatwg-url";
import { compareCalls, consume } from "../support/calls.js";
import { crawlReferences, sample } from "../support/corpus.js";
import { byNode } from "../support/row.js";

const ours = ({ reference, base }) => consume(resolve(reference, base));

export default function* () {
  const inputs = crawlReferences();
  yield compareCalls({
    work: "resolve, web-crawl-refs",
    peer: "new URL",
    inputs,
    ours,
    theirs: ({ reference, base }) => consume(new URL(reference, base).href),
    atLeast: byNode({ 20: 1.5, 26: 1 }),
  });
  yield compareCalls({
    work: "resolve, sample of web-crawl-refs",
    peer: "whatwg-url",
    inputs: sample(inputs, 1000),
    ours,
    theirs: ({ reference, base }) => consume(new WhatwgUrl(reference, base).href),
  });
}
