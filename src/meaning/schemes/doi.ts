import { lowerAscii } from "../../syntax/core/text.js";
import { definitionOf, schemeBy } from "./definition.js";
import { boundedText, Field, type Shape } from "./field.js";
import type { Equivalence, Reader, Scheme, Spelled } from "./scheme.js";
import { type Draft, escapeSlashed, shaped } from "./write.js";

/**
 * A DOI name (ISO 26324). ASCII case does not count.
 *
 * @example
 * doi.parse("https://doi.org/10.1000/456%23789"); // => { scheme: "doi", prefix: "10.1000", suffix: "456#789" }
 */
export interface DoiFields extends Spelled {
  scheme: "doi";
  /** "10." and the registrant's code. */
  prefix: string;
  suffix: string;
}

/** The hosts whose URLs are spellings of a DOI end with this. */
export const DOI_RESOLVER = "doi.org";

const SPELLING = /^(?:doi:|info:doi\/|urn:doi:|https?:\/\/(?:dx\.|www\.)?doi\.org\/(?:urn:doi:)?|(?=10\.))/i;
const PREFIX: Shape = { pattern: /^10\.[a-z\d][a-z\d.]*$/i, expected: '"10." and a registrant code' };
const SUFFIX: Shape = { pattern: /^[^\0-\x1F\x7F]+$/, expected: "printable characters" };

export const doiReader: Reader<DoiFields, Draft<DoiFields, "prefix" | "suffix">> = {
  parse(identifier) {
    const input = boundedText(identifier);
    const whole = new Field(input, 0, input);
    const lead = SPELLING.exec(input)?.[0] ?? whole.cut(":")[0].refuse("scheme", "must be one of a DOI's spellings");
    // A bare name is no URI, so nothing in it is a delimiter or an escape.
    const name = lead === "" ? whole : whole.slice(lead.length).cut("#")[0].cut("?")[0];
    // The resolver also takes a name as a URN, with a colon for its first slash.
    const separator = /\/urn:doi:$/i.test(lead) ? /[/:]|%2F/i : /\/|%2F/i;
    const [prefix, suffix = name.missing("suffix")] = name.cut(separator.exec(name.text)?.[0] ?? "/");
    const isLiteral = lead === "" && SUFFIX.pattern.test(suffix.text);
    return {
      scheme: "doi",
      prefix: prefix.matching("prefix", PREFIX),
      suffix: isLiteral ? suffix.text : suffix.matching("suffix", SUFFIX),
    };
  },
};

export const doiDefinition = /* @__PURE__ */ definitionOf(doiReader, {
  // Of a resolver's URL, a URN or a bare name, the name alone is wanted.
  equivalence: (text) => (/^(?:doi|info):/i.test(text) ? doiEquivalence : null),
  format: ({ prefix, suffix }) =>
    `doi:${shaped("prefix", prefix, PREFIX)}/${escapeSlashed(shaped("suffix", suffix, SUFFIX))}`,
});

/**
 * DOIs. `parse` reads `doi:`, `info:doi/`, `urn:doi:`, the resolver's URLs and a bare name; `format` writes `doi:`.
 *
 * @example
 * doi.format({ prefix: "10.1000", suffix: "a/b?" }); // => "doi:10.1000/a/b%3F"
 */
export const doi: Scheme<DoiFields, Draft<DoiFields, "prefix" | "suffix">> = /* @__PURE__ */ schemeBy(doiDefinition);

/** The one spelling of a name. With a query or a fragment it is more than the name, and stays. */
export function canonicalDoi(href: string): string {
  if (!SPELLING.test(href) || /[?#]/.test(href)) return href;
  const { prefix, suffix } = doiReader.parse(href);
  return doiDefinition.format({ prefix: prefix.toLowerCase(), suffix: lowerAscii(suffix) });
}

export const doiEquivalence: Equivalence = { skips: ["remove-dot-segments"], normalize: canonicalDoi };
