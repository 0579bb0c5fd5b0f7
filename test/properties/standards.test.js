import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { FULL } from "../../src/api/full-edition.js";
import {
  check,
  isValid,
  normalize,
  parse,
  standards,
  toIri,
  toUri,
  tryNormalize,
  tryParse,
} from "../../src/entries/index.js";
import { isFlawless } from "../../src/meaning/check/shortcut.js";
import { Report } from "../../src/syntax/core/problem.js";
import { read } from "../../src/syntax/uri/read.js";
import { absoluteUrl, anyText, forAll, host, mutated, webUrl } from "../support/arbitraries.js";
import { attempt, errorOf, fieldsOf, STANDARDS } from "../support/outcomes.js";

const IDS = [...standards.map(({ id }) => id), "xml-1.0-1e-e66", "xml-1.0-2e", "sparql"];

const anyOptions = fc.record(
  { strict: fc.boolean(), absolute: fc.boolean(), base: fc.oneof(fc.constant("http://example.com/a/b"), absoluteUrl) },
  { requiredKeys: [] },
);

const liesInside = (text, { start, end }) => 0 <= start && start <= end && end <= text.length;

describe.each(IDS)("under %s", (standard) => {
  it("check holds an error exactly when parse fails, and its spans lie inside the input", () => {
    forAll(anyText, anyOptions, (text, chosen) => {
      const options = { ...chosen, standard };
      const problems = check(text, options);
      const error = problems.find(({ severity }) => severity === "error");
      if (error !== undefined && errorOf(() => parse(text, options)).code !== error.code) return false;
      return isValid(text, options) === (error === undefined) && problems.every((each) => liesInside(text, each));
    });
  });

  it("a fix removes its problem", () => {
    forAll(anyText, (text) =>
      check(text, { standard }).every(({ code, start, end, fix }) => {
        if (fix === undefined) return true;
        const after = check(text.slice(0, start) + fix + text.slice(end), { standard });
        return !after.some((left) => left.code === code && left.start >= start && left.end <= start + fix.length);
      }),
    );
  });

  it("toUri gives printable ASCII and is idempotent, and toIri undoes it", () => {
    forAll(anyText, (text) => {
      const uri = attempt(() => toUri(text, { standard }));
      if (uri === null) return true;
      const iri = toIri(text, { standard });
      return /^[!-~]*$/.test(uri) && toUri(uri, { standard }) === uri && decoded(iri) === decoded(uri);
    });
  });

  it("only UriError is thrown, with a span inside the input", () => {
    forAll(anyText, anyOptions, fc.boolean(), fc.constantFrom(toUri, toIri, normalize), (text, chosen, idna, call) => {
      const action = () => call(text, { ...chosen, standard, idna });
      return attempt(action) !== null || liesInside(text, errorOf(action));
    });
  });

  it("normalize is idempotent", () => {
    forAll(anyText, fc.constantFrom(undefined, "syntax", "scheme"), (text, level) => {
      const normal = tryNormalize(text, { standard, level });
      return normal === null || normalize(normal, { standard, level }) === normal;
    });
  });

  it("parse's shortcut equals the general path, which a report forces", () => {
    forAll(anyText, (text) => {
      const general = FULL.standard(standard).parse(text, null, new Report());
      expect(fieldsOf(tryParse(text, { standard }))).toEqual(fieldsOf(general));
    });
  });
});

/** The bytes that a text stands for, however they are escaped. */
function decoded(text) {
  const bytes = Buffer.from(text).toString("latin1");
  return bytes.replace(/%([\da-f]{2})/gi, (_, hex) => String.fromCharCode(Number.parseInt(hex, 16)));
}

it.each(IDS.filter((id) => id !== "whatwg"))("under %s, href is the input", (standard) => {
  forAll(anyText, (text) => (tryParse(text, { standard })?.href ?? text) === text);
});

it("under whatwg, toUri gives a strict RFC 3986 URI", () => {
  const accepted = anyText.filter((text) => isValid(text));
  forAll(accepted, (text) => isValid(toUri(text, { standard: "whatwg" }), { standard: "rfc3986", absolute: true }));
});

it("check's shortcut passes only what the general path finds nothing in", () => {
  const nearlyFlawless = fc.oneof(
    webUrl,
    mutated(webUrl),
    host.map((name) => `http://${name}/`),
  );
  forAll(nearlyFlawless.filter(isFlawless), fc.constantFrom(...STANDARDS), (text, standard) => {
    const report = new Report();
    read(FULL.standard(standard), text, { strict: true, absolute: true }, report, FULL.advise);
    expect(report.problems()).toEqual([]);
  });
});
