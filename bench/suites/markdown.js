import MarkdownIt from "markdown-it";
import { do_not_optimize } from "mitata";
import { findMarkdownLinks } from "urikit/markdown";
import links from "urikit/markdown-it";
import { compareCalls } from "../support/calls.js";
import { readText } from "../support/corpus.js";
import { growthRow } from "../support/growth.js";
import { fileOfLines } from "../support/input-files.js";
import { timeAndPeak, urikit } from "../support/processes.js";
import { row } from "../support/row.js";

const RUNS = ["[", "![", "[a](", "[a](b)", "*a ", "a* ", "<a:b ", "`a``", ">", "- ", "a\n", "|a|\n|-|\n", "a <!--"];

const find = (text) => do_not_optimize(findMarkdownLinks(text, { code: true }));

export default async function* () {
  const prose = readText("text-prose.md.gz");
  const withLinkify = new MarkdownIt({ html: true, linkify: true });
  yield await compareCalls({
    work: "findMarkdownLinks, 3 MB of prose",
    peer: "markdown-it's parse, linkify on",
    inputs: [prose],
    ours: find,
    theirs: (text) => do_not_optimize(withLinkify.parse(text, {})),
    rounds: 3,
    atLeast: 1,
  });

  for (const unit of RUNS) {
    const work = `findMarkdownLinks, 500 kB of ${JSON.stringify(unit)}`;
    yield await growthRow({ work, run: find, shape: { unit }, bytes: 5e5, rounds: 3 });
  }

  const withPlugIn = new MarkdownIt().use(links);
  yield await growthRow({
    work: "the markdown-it plug-in, a paragraph of 20,000 links",
    run: (text) => do_not_optimize(withPlugIn.render(text)),
    shape: { unit: "https://example.com/a_b " },
    bytes: 48e4,
    rounds: 3,
  });

  const { ms, megabytes } = timeAndPeak(urikit("extract", fileOfLines("prose.md", [prose])));
  const against = { peer: "the target", atMost: 1 };
  yield row({ work: "urikit extract, 3 MB of Markdown", unit: "ms", ours: ms, theirs: 3000, ...against });
  yield row({
    work: "urikit extract, peak RSS, 3 MB of Markdown",
    unit: "MB",
    ours: megabytes,
    theirs: 200,
    ...against,
  });
}
