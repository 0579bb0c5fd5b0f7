// What holds under every standard.
import { ok, deepStrictEqual as same } from "node:assert";
import { check, equivalent, isValid, parse, relativize, standards, toUri, tryNormalize, tryResolve } from "urikit";
import { crawl, loose } from "urikit/crawl";
import { decode, decodeBytes, encode } from "urikit/percent";
import { COMPONENTS } from "../../support/drivers.js";
import { attempt, errorOf, fieldsOf, STANDARDS } from "../../support/outcomes.js";
import { choose } from "../choose.js";

const IDS = standards.map(({ id }) => id);
const someStandards = (text) => [undefined, "rfc3987", choose(text, IDS)];

export default {
  check: {
    run(text) {
      for (const standard of someStandards(text)) {
        const problems = check(text, { standard });
        const error = problems.find(({ severity }) => severity === "error");
        same(isValid(text, { standard }), error === undefined);
        if (error !== undefined) same(errorOf(() => parse(text, { standard })).code, error.code);
        same(
          problems.filter(({ start, end }) => !(0 <= start && start <= end && end <= text.length)),
          [],
        );
      }
    },
  },
  normalize: {
    run(text) {
      const settings = [...someStandards(text).map((standard) => ({ standard })), { rules: crawl }, { rules: loose }];
      for (const options of settings) {
        const normal = tryNormalize(text, options);
        if (normal === null) continue;
        same([options, tryNormalize(normal, options)], [options, normal]);
        ok(equivalent(text, normal, options));
      }
    },
  },
  toUri: {
    run(text) {
      for (const standard of someStandards(text)) {
        const uri = attempt(() => toUri(text, { standard }));
        if (uri !== null) same([standard, /^[!-~]*$/.test(uri), toUri(uri, { standard })], [standard, true, uri]);
      }
    },
  },
  relativize: {
    run(text, base) {
      for (const standard of STANDARDS) {
        const target = tryResolve(text, base, { standard });
        // A base's own dot segments reach the target when the reference has no path, and no other reference keeps them.
        if (target === null || tryResolve(target, base, { standard }) !== target) continue;
        same(tryResolve(relativize(target, base, { standard }), base, { standard }), target);
      }
    },
  },
  edit: {
    run(text, value) {
      const standard = choose(value, STANDARDS);
      for (const name of ["userinfo", "path", "query", "fragment"]) {
        const edited = attempt(() => parse(text, { standard }).with({ [name]: value }));
        if (edited === null) continue;
        same(fieldsOf(edited), { ...fieldsOf(parse(text, { standard })), href: edited.href, [name]: edited[name] });
        same(edited, parse(edited.href, { standard }));
      }
    },
  },
  percent: {
    run(text) {
      if (!text.isWellFormed()) return;
      for (const component of COMPONENTS.filter((name) => name !== "form"))
        same(decode(encode(text, { component })), text);
      const bytes = unescape(Buffer.from(text).toString("latin1").replaceAll("%u", "%25u"));
      same(Buffer.from(decodeBytes(text)).toString("latin1"), bytes);
    },
  },
};
