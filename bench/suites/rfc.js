import { parseIriReference, resolveIri } from "@hyperjump/uri";
import fastUri from "fast-uri";
import uriJs from "uri-js";
import { parse, resolve } from "urikit/rfc";
import { compareCalls, consume } from "../support/calls.js";
import { crawlReferences, webLists } from "../support/corpus.js";

function ourParse(input) {
  const uri = parse(input);
  consume(uri.href);
  consume(uri.host);
  consume(uri.path);
}

// These peers have no href, and are not charged for composing one.
const PARSERS = [
  {
    peer: "fast-uri",
    atLeast: 8,
    theirs(input) {
      const uri = fastUri.parse(input);
      consume(uri.host);
      consume(uri.path);
    },
  },
  {
    peer: "uri-js",
    theirs(input) {
      const uri = uriJs.parse(input);
      consume(uri.host);
      consume(uri.path);
    },
  },
  {
    peer: "@hyperjump/uri",
    atLeast: 2.5,
    theirs(input) {
      const uri = parseIriReference(input);
      consume(uri.host);
      consume(uri.path);
    },
  },
];

const ourResolve = ({ reference, base }) => consume(resolve(reference, base));

const RESOLVERS = [
  { peer: "fast-uri", theirs: ({ reference, base }) => consume(fastUri.resolve(base, reference)) },
  { peer: "uri-js", theirs: ({ reference, base }) => consume(uriJs.resolve(base, reference)) },
  { peer: "@hyperjump/uri", theirs: ({ reference, base }) => consume(resolveIri(reference, base)) },
];

export default function* () {
  const parsing = { work: "urikit/rfc parse, web lists", inputs: webLists(), ours: ourParse };
  for (const peer of PARSERS) yield compareCalls({ ...parsing, ...peer });

  const resolving = { work: "urikit/rfc resolve, web-crawl-refs", inputs: crawlReferences(), ours: ourResolve };
  for (const peer of RESOLVERS) yield compareCalls({ ...resolving, ...peer, rounds: 5 });
}
