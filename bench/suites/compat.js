import fastUri from "fast-uri";
import { normalize, parse, resolve } from "urikit/uri-js";
import { URL as OurUrl } from "urikit/url";
import { compareCalls, consume } from "../support/calls.js";
import { crawlReferences, sample, webLists } from "../support/corpus.js";
import { byNode } from "../support/row.js";
import { builtIn, whatwgUrl } from "../support/url-peers.js";

function ours(input) {
  const url = new OurUrl(input);
  consume(url.href);
  consume(url.hostname);
  consume(url.pathname);
}

function consumeComponents({ host, path }) {
  consume(host);
  consume(path);
}

export default function* () {
  const web = webLists();
  yield compareCalls({
    work: "urikit/url, web lists",
    peer: "new URL",
    inputs: web,
    ours,
    theirs: builtIn,
    atLeast: byNode({ 20: 1 }),
  });
  yield compareCalls({
    work: "urikit/url, sample of web lists",
    peer: "whatwg-url",
    inputs: sample(web, 2000),
    ours,
    theirs: whatwgUrl,
    atLeast: 50,
  });

  const againstFastUri = (work, inputs, ours, theirs) =>
    compareCalls({ work: `urikit/uri-js ${work}`, peer: "fast-uri", inputs, ours, theirs, atLeast: 4 });
  const urls = sample(web, 10_000);
  yield againstFastUri(
    "parse, sample of web lists",
    urls,
    (input) => consumeComponents(parse(input)),
    (input) => consumeComponents(fastUri.parse(input)),
  );
  yield againstFastUri(
    "resolve, web-crawl-refs",
    crawlReferences(),
    ({ base, reference }) => consume(resolve(base, reference)),
    ({ base, reference }) => consume(fastUri.resolve(base, reference)),
  );
  yield againstFastUri(
    "normalize, sample of web lists",
    urls,
    (input) => consume(normalize(input)),
    (input) => consume(fastUri.normalize(input)),
  );
}
