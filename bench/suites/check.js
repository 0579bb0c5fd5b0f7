import { do_not_optimize } from "mitata";
import { check, isValid, parse } from "urikit";
import { compareCalls, consume } from "../support/calls.js";
import { webLists } from "../support/corpus.js";

export default function* () {
  const lists = webLists();
  for (const standard of ["whatwg", "rfc3987"]) {
    const options = { standard };
    yield compareCalls({
      work: `check, ${standard}, valid URLs of the web lists`,
      peer: "our parse",
      atMost: 3,
      inputs: lists.filter((input) => isValid(input, options)),
      ours: (input) => do_not_optimize(check(input, options)),
      theirs: (input) => consume(parse(input, options).href),
    });
  }
}
