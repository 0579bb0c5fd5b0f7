// The URL Standard's parser and classes, against whatwg-url.
import { deepStrictEqual as same } from "node:assert";
import { check, tryParse } from "urikit";
import { URL, URLSearchParams } from "urikit/url";
import * as oracle from "whatwg-url";
import { SETTERS } from "../../support/drivers.js";
import { fieldsOf } from "../../support/outcomes.js";
import { askOracle, fieldsOfRecord, namesOf } from "../../support/whatwg-oracle.js";

// We refuse a very long host that needs IDNA, and report at most a hundred problems. The standard has no limits.
const meetsLimit = (problems) => problems.length === 100 || problems.some(({ code }) => code === "host-too-long");

function agree(input, base) {
  const problems = check(input, { base });
  if (meetsLimit(problems)) return;
  const { url, validationErrors } = askOracle(input, base?.toWellFormed());
  same(fieldsOf(tryParse(input, { base })), fieldsOfRecord(url));
  same(namesOf(problems.map(({ code }) => code)), namesOf(validationErrors));
}

function afterSetting(Class, href, name, value) {
  const url = new Class(href);
  url[name] = value;
  return [...SETTERS, "origin", "searchParams"].map((attribute) => String(url[attribute]));
}

export default {
  parse: { run: (input) => agree(input) },
  resolve: { run: (input, base) => agree(input, tryParse(base) === null ? "file:///C:/a/b" : base) },
  setters: {
    run(href, value) {
      if (!URL.canParse(href) || value.length > 500) return;
      for (const name of SETTERS.filter((name) => name !== "href"))
        same(afterSetting(URL, href, name, value), afterSetting(oracle.URL, href, name, value), `setting ${name}`);
    },
  },
  params: {
    run(text) {
      // whatwg-url takes quadratic time to iterate.
      if (text.length > 2000) return;
      const [ours, theirs] = [URLSearchParams, oracle.URLSearchParams].map((Class) => {
        const params = new Class(text);
        const pairs = [...params];
        params.sort();
        return [pairs, String(params)];
      });
      same(ours, theirs);
    },
  },
};
