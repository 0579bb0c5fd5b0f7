import { deepStrictEqual as same } from "node:assert";
import { IDENTIFIERS, schemes } from "../../schemes/examples.js";
import { holdsNoBreak, holdsRoundTrip } from "../../schemes/laws.js";
import { attempt } from "../../support/outcomes.js";

export default {
  "round-trip": {
    seeds: IDENTIFIERS,
    run(text) {
      holdsRoundTrip(text);
      holdsNoBreak(text);
      const fields = attempt(() => schemes.parseScheme(text));
      const scheme = schemes[fields?.scheme];
      const written = scheme?.format && attempt(() => scheme.format(fields));
      // Writing may tidy the fields once. What it wrote must be read, and then written the same.
      if (written) same(scheme.format(scheme.parse(written)), written);
    },
  },
};
