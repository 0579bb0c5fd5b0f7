import { do_not_optimize } from "mitata";
import { isValid, parse } from "urikit";
import { compareCalls, consume, retainedBytes, throws } from "../support/calls.js";
import { flat, readLines, readText, sample, webLists } from "../support/corpus.js";
import { byNode, row } from "../support/row.js";
import { builtIn, whatwgUrl } from "../support/url-peers.js";

function ours(input) {
  const uri = parse(input);
  consume(uri.href);
  consume(uri.host);
  consume(uri.path);
}

/** The floor: no parser can do less than look at each character once. */
const PRINTABLE = /^[!-~]*$/;

/** The failures of the web platform tests that need no base, and that this Node's URL refuses too. */
function invalidUrls() {
  return JSON.parse(readText("../conformance/wpt/urltestdata.json"))
    .filter(({ failure, base }) => failure && base === null)
    .map(({ input }) => flat(input))
    .filter((input) => throws(builtIn, input));
}

/** What people put in a field that asks for a URL, made from the parts of real ones. */
function everydayInputs(urls) {
  const parts = sample(urls, 2000).map((url) => new URL(url));
  const kinds = ({ hostname, pathname }) => [
    hostname.split(".").at(-2) ?? "",
    pathname,
    hostname + pathname,
    `info@${hostname}`,
  ];
  return parts.flatMap(kinds).map(flat);
}

/** Slips in typing or joining a URL, made in real ones. */
function malformedUrls(urls) {
  const kinds = ({ hostname, pathname, href }, index) => [
    `https://my ${hostname}${pathname}`,
    `https://${hostname}:port${pathname}`,
    `https://${hostname}:808080${pathname}`,
    `https://[${hostname}]${pathname}`,
    `http://10.0.0.${256 + (index % 700)}${pathname}`,
    `://${hostname}${pathname}`,
    `see also: ${href}`,
  ];
  return sample(urls, 1000)
    .map((url) => new URL(url))
    .flatMap(kinds)
    .map(flat);
}

export default function* () {
  const web = webLists();
  const againstUrl = (list, inputs, atLeast) =>
    compareCalls({ work: `parse, ${list}`, peer: "new URL", inputs, ours, theirs: builtIn, atLeast });

  yield againstUrl("web lists", web, byNode({ 20: 2.3, 26: 1.4 }));
  yield compareCalls({
    work: "parse, web lists",
    peer: "one class regex",
    inputs: web,
    ours,
    theirs: (input) => do_not_optimize(PRINTABLE.test(input)),
    asCost: true,
  });
  yield compareCalls({
    work: "parse, sample of web lists",
    peer: "whatwg-url",
    inputs: sample(web, 2000),
    ours,
    theirs: whatwgUrl,
  });
  yield againstUrl("iri-dbpedia", readLines("iri-dbpedia.txt.gz"), byNode({ 20: 1.3, 26: 1 }));
  yield againstUrl("idn-suffixes", readLines("idn-suffixes.txt"), byNode({ 20: 1 }));
  yield againstUrl("file URLs", readLines("file-node.txt.gz", "file-esm.txt"));

  const invalid = invalidUrls();
  const againstCanParse = (list, inputs, atLeast) =>
    compareCalls({
      work: `isValid, ${list}`,
      peer: "URL.canParse",
      inputs,
      ours: (input) => do_not_optimize(isValid(input)),
      theirs: (input) => do_not_optimize(URL.canParse(input)),
      atLeast,
    });
  yield againstCanParse("words, paths, domains and addresses", everydayInputs(web), 1);
  yield againstCanParse("malformed URLs", malformedUrls(web), 1);
  yield againstCanParse("invalid input", invalid, 0.3);
  yield compareCalls({
    work: "parse and catch, invalid input",
    peer: "new URL",
    inputs: invalid,
    ours: (input) => do_not_optimize(throws(ours, input)),
    theirs: (input) => do_not_optimize(throws(builtIn, input)),
  });

  yield row({
    work: "retained Uri beyond its input, web lists",
    peer: "new URL",
    unit: "B",
    ours: retainedBytes((input) => parse(input), web),
    theirs: retainedBytes((input) => new URL(input), web),
    asCost: true,
  });
}
