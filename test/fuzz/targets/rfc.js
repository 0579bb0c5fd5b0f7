// The scanner, against the RFCs transcribed rule by rule.
import { deepStrictEqual as same } from "node:assert";
import { isIPv4, isIPv6 } from "node:net";
import { formats } from "urikit/ajv";
import { resolve, tryParse } from "urikit/rfc";
import { matchesAbnf, resolveLiterally, splitLiterally } from "../../support/literal-rfc.js";
import { RFC_STANDARDS } from "../../support/outcomes.js";

export default {
  parse: {
    run(text) {
      for (const standard of RFC_STANDARDS) {
        const uri = tryParse(text, { standard });
        same(uri !== null, matchesAbnf[standard](text));
        if (uri === null) continue;
        const { href, scheme, userinfo, host, port, path, query, fragment } = uri;
        const authority =
          host === null ? null : (userinfo?.concat("@") ?? "") + host + (port === null ? "" : `:${port}`);
        same({ href, scheme, authority, path, query, fragment }, { href: text, ...splitLiterally(text) });
      }
    },
  },
  resolve: {
    run(reference, base) {
      // The transcription takes quadratic time.
      if (reference.length + base.length > 1000 || splitLiterally(base).scheme === null) return;
      if (![reference, base].every(matchesAbnf.rfc3987)) return;
      same(resolve(reference, base, { standard: "rfc3987" }), resolveLiterally(reference, base));
    },
  },
  addresses: {
    seeds: ["1.2.3.4", "255.0.10.199", "::", "::1", "1:2:3:4:5:6:7:8", "a:b::ffff:1.2.3.4", "1:2:3:4:5:6:1.2.3.4"],
    run(text) {
      same([formats.ipv4(text), formats.ipv6(text)], [isIPv4(text), isIPv6(text) && !text.includes("%")]);
    },
  },
};
