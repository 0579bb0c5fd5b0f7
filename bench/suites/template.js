import { expand } from "urikit/template";
import { parseTemplate } from "url-template";
import { compareCalls, consume } from "../support/calls.js";
import { readText } from "../support/corpus.js";

export default function* () {
  const groups = Object.values(JSON.parse(readText("../conformance/uritemplate/spec-examples-by-section.json")));
  const inputs = groups.flatMap(({ variables, testcases }) =>
    testcases.map(([template]) => ({ template, variables, parsed: parseTemplate(template) })),
  );
  yield compareCalls({
    work: "expand, the examples of RFC 6570",
    peer: "url-template, parsed beforehand",
    inputs,
    ours: ({ template, variables }) => consume(expand(template, variables)),
    theirs: ({ parsed, variables }) => consume(parsed.expand(variables)),
    atLeast: 1,
  });
}
