import { ok, deepStrictEqual as same } from "node:assert";
import { parse, serialize } from "urikit/uri-js";
import { parseTemplate } from "../../../dist/syntax/template/grammar.js";
import { TEMPLATE, TEMPLATES } from "../../support/literal-template.js";

export default {
  template: {
    seeds: TEMPLATES,
    run(text) {
      const { kind, parts, start, end } = parseTemplate(text);
      same(kind === "template", TEMPLATE.test(text));
      if (kind === "fault") ok(start <= end && end <= text.length);
      else same(parts.map((part) => text.slice(part.start, part.end)).join(""), text);
    },
  },
  "uri-js-fields": {
    seeds: [
      "mailto:a@b.example,%22c%40d%22@%5B::1%5D?Subject=e%2541&CC=f@g&cc=h@i&body=%0D%0A",
      "urn:example:a%2c/../b?c#d",
      "urn:uuid:f81d4fae-7dec-11d0-a765-00a0c91e6bf6",
      "x://[fe80::1%25251]:8/a",
    ],
    run(text) {
      const components = parse(text);
      const written = serialize(components);
      // Writing may tidy the fields once. What it wrote must be read, and then written the same.
      if (components.error === undefined) same(serialize(parse(written)), written);
    },
  },
};
