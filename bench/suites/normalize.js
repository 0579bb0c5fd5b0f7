import { normalizeIri } from "@hyperjump/uri";
import fastUri from "fast-uri";
import normalizeUrl from "normalize-url";
import uriJs from "uri-js";
import { normalize } from "urikit";
import { compareCalls, consume } from "../support/calls.js";
import { sample, webLists } from "../support/corpus.js";

const ours = (input) => consume(normalize(input));

const SLOWER_PEERS = [
  { peer: "uri-js", theirs: (input) => consume(uriJs.normalize(input)) },
  { peer: "@hyperjump/uri", theirs: (input) => consume(normalizeIri(input)) },
  // Its defaults also apply lossy rules, so it does more than our side does here.
  { peer: "normalize-url", theirs: (input) => consume(normalizeUrl(input)) },
];

export default function* () {
  const web = webLists();
  yield compareCalls({
    work: "normalize, web lists",
    peer: "fast-uri",
    inputs: web,
    ours,
    theirs: (input) => consume(fastUri.normalize(input)),
    atLeast: 10,
  });

  const inputs = sample(web, 16_000);
  for (const peer of SLOWER_PEERS)
    yield compareCalls({ work: "normalize, sample of web lists", inputs, ours, ...peer });
}
