import normalizeUrl from "normalize-url";
import { normalize } from "urikit";
import { crawl } from "urikit/crawl";
import { compareCalls, consume } from "../support/calls.js";
import { readLines } from "../support/corpus.js";

export default function* () {
  const options = { rules: crawl };
  for (const name of ["web-crawl", "web-doc-links"]) {
    yield compareCalls({
      work: `normalize with crawl, ${name}`,
      peer: "normalize-url",
      inputs: readLines(`${name}.txt`),
      ours: (input) => consume(normalize(input, options)),
      theirs: (input) => consume(normalizeUrl(input)),
      atLeast: 25,
    });
  }
}
