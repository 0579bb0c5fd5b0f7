import normalizeUrl from "normalize-url";
import { normalize } from "urikit";
import { crawl } from "urikit/crawl";
import { compareCalls, consume } from "../support/calls.js";
import { sample, webLists } from "../support/corpus.js";

export default function* () {
  const options = { rules: crawl };
  yield compareCalls({
    work: "normalize with crawl, sample of web lists",
    peer: "normalize-url",
    inputs: sample(webLists(), 16_000),
    ours: (input) => consume(normalize(input, options)),
    theirs: (input) => consume(normalizeUrl(input)),
    atLeast: 30,
  });
}
