// Each shortcut gives the general path's answer, or declines. A parser that is given a report takes no shortcut.
import { deepStrictEqual as same } from "node:assert";
import { standards } from "urikit";
import uriJs from "urikit/uri-js";
import { FULL } from "../../../dist/api/full-edition.js";
import { isFlawless } from "../../../dist/meaning/check/shortcut.js";
import { applySteps } from "../../../dist/meaning/normalize/normal-form.js";
import { isNormalAsParsed, isNormalUrl } from "../../../dist/meaning/normalize/shortcut.js";
import { Report } from "../../../dist/syntax/core/problem.js";
import { read } from "../../../dist/syntax/uri/read.js";
import { fieldsOf, STANDARDS } from "../../support/outcomes.js";

const MAIN = STANDARDS.map((id) => FULL.standard(id));
const ALL = standards.map(({ id }) => FULL.standard(id));
const inFull = (standard, text, base = null) => standard.parse(text, base, new Report());

export default {
  parse: {
    run(text) {
      for (const standard of ALL) same(fieldsOf(standard.parse(text, null)), fieldsOf(inFull(standard, text)));
    },
  },
  resolve: {
    run(text, written) {
      for (const standard of MAIN) {
        const base = inFull(standard, written);
        if (base?.scheme) same(fieldsOf(standard.parse(text, base)), fieldsOf(inFull(standard, text, base)));
      }
    },
  },
  normalize: {
    run(text) {
      for (const standard of MAIN) {
        const uri = inFull(standard, text);
        if (isNormalUrl(text)) same([uri?.href, standard.toUri(uri)], [text, text]);
        if (!isNormalUrl(text) && !(uri && isNormalAsParsed(uri))) continue;
        for (const level of ["syntax", "scheme"]) same(applySteps(uri, standard, level), uri.href);
      }
    },
  },
  check: {
    run(text) {
      if (!isFlawless(text)) return;
      for (const standard of MAIN) {
        const report = new Report();
        read(standard, text, { strict: true, absolute: true }, report, FULL.advise);
        same(report.problems(), []);
      }
    },
  },
  // Any options object, even an empty one, bypasses these.
  "uri-js": {
    run(a, b) {
      same(uriJs.parse(a), uriJs.parse(a, {}));
      same(uriJs.normalize(a), uriJs.normalize(a, {}));
      same(uriJs.resolve(a, b), uriJs.resolve(a, b, {}));
    },
  },
};
