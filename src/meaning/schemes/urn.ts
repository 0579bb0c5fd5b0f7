import { URI_LITERALS } from "../../syntax/core/char-set.js";
import { orUndefined } from "../../syntax/core/error.js";
import { isAscii, lowerAscii } from "../../syntax/core/text.js";
import { escapeText } from "../../syntax/percent/escape.js";
import type { Identifier } from "../../syntax/uri/identifier.js";
import { definitionOf, schemeBy } from "./definition.js";
import { canonicalDoi } from "./doi.js";
import { type Field, open, type Shape } from "./field.js";
import type { Equivalence, Reader, Scheme, SchemeAdvice, Spelled } from "./scheme.js";
import { NAMESPACES } from "./urn-namespaces.js";
import { type Draft, escapeSlashed, required, shaped, writeFragment } from "./write.js";

/**
 * RFC 8141 §2. The fields are decoded, but `%2C` and `,` make different names, so compare with `equivalent`.
 * `written` keeps the difference for `format`.
 *
 * @example
 * urn.parse("URN:ISBN:0-395-36341-1?=page#7"); // => { scheme: "urn", nid: "isbn", nss: "0-395-36341-1", r: null, q: "page", f: "7" }
 */
export interface UrnFields extends Spelled {
  scheme: "urn";
  /** The namespace, in lower case. */
  nid: string;
  nss: string;
  /** `?+`, for the resolver. */
  r: string | null;
  /** `?=`, for the resource. */
  q: string | null;
  f: string | null;
}

const NID: Shape = { pattern: /^[a-z\d][a-z\d-]{0,30}[a-z\d]$/i, expected: "2 to 32 letters, digits or inner hyphens" };

function splitName(input: Identifier): {
  nid: Field;
  nss: Field;
  r: Field | undefined;
  q: Field | undefined;
  f: Field | undefined;
} {
  const { body, fragment } = open(input, "urn");
  const [beforeQ, q] = body.cut("?=");
  const [name, r] = beforeQ.cut("?+");
  const [nid, nss = name.missing("nss")] = name.cut(":");
  if (!NID.pattern.test(nid.text)) nid.refuse("nid", `must be ${NID.expected}`);
  if (/^\/|\?/.test(nss.required("nss").text)) nss.refuse("nss", 'must have "?" and a leading "/" escaped');
  if (!isAscii(nss.text) || nss.text.includes(" "))
    nss.refuse("nss", "must have spaces and non-ASCII characters escaped");
  return { nid, nss, r, q, f: fragment };
}

/** §2: none of these may be empty, or start with a slash. */
function writePart(mark: string, name: string, value: string | null | undefined, written?: Field): string {
  // §3.2: "%2C" and "," make different names, so a part that is unchanged keeps its escapes.
  if (written?.text && orUndefined(() => written.octets(name)) === value)
    return mark + escapeText(written.text, URI_LITERALS.query).replace(/^[/?]/, encodeURIComponent);
  return value == null ? "" : mark + escapeSlashed(required(name, value)).replace(/^\//, "%2F");
}

// Comparison ignores the r- and q-components, but an escaped "&" in one must come back too.
const AS_SPELLED: Equivalence = {
  skips: ["decode-unreserved", "remove-dot-segments"],
  normalize: (href) => href.replace(/^urn:[^:]*/, lowerAscii),
};

export const urnReader: Reader<UrnFields, Draft<UrnFields, "nid" | "nss">> = {
  parse(input) {
    const { nid, nss, r, q, f } = splitName(input);
    return {
      scheme: "urn",
      nid: nid.text.toLowerCase(),
      nss: nss.octets("nss"),
      r: r?.required("r").octets("r") ?? null,
      q: q?.required("q").octets("q") ?? null,
      f: f?.octets("f") ?? null,
    };
  },
};

export const urnDefinition = /* @__PURE__ */ definitionOf(urnReader, {
  equivalence: () => AS_SPELLED,
  format({ nid, nss, r, q, f, written }) {
    const parts = written === undefined ? undefined : orUndefined(() => splitName(written));
    const name = shaped("nid", nid, NID) + writePart(":", "nss", required("nss", nss), parts?.nss);
    return `urn:${name}${writePart("?+", "r", r, parts?.r)}${writePart("?=", "q", q, parts?.q)}${writeFragment(f)}`;
  },
});

/**
 * Uniform Resource Names. `check` also knows the namespaces isbn, issn, uuid, oasis and ietf.
 *
 * @example
 * urn.format({ nid: "example", nss: "a?b" }); // => "urn:example:a%3Fb"
 */
export const urn: Scheme<UrnFields, Draft<UrnFields, "nid" | "nss">> = /* @__PURE__ */ schemeBy(urnDefinition);

/** §3: the NID ignores case, nothing is decoded, and the r-, q- and f-components do not count. */
export const urnEquivalence: Equivalence = {
  skips: ["decode-unreserved", "remove-dot-segments"],
  normalize(href) {
    const { nid } = urnReader.parse(href);
    const { text } = splitName(href).nss;
    const namespace = NAMESPACES.get(nid);
    const name = `urn:${nid}:${namespace?.shape.pattern.test(text) ? (namespace.normalize?.(text) ?? text) : text}`;
    return nid === "doi" ? canonicalDoi(name) : name;
  },
};

export const adviseOnUrn: SchemeAdvice = (input, report) => {
  const { nid, nss, r, q } = splitName(input);
  // §2: each starts with a pchar.
  for (const [name, part] of Object.entries({ r, q }))
    if (part && /^[/?]/.test(part.text))
      part.slice(0, 1).warn(report, name, 'should have a leading "/" or "?" escaped');
  const namespace = NAMESPACES.get(nid.text.toLowerCase());
  if (namespace === undefined) return;
  if (!namespace.shape.pattern.test(nss.text)) nss.refuse("nss", `must be ${namespace.shape.expected}`);
  const expected = namespace.checkDigit?.(nss.text);
  if (expected === undefined || nss.text.toUpperCase().endsWith(expected)) return;
  // No fix: the slip may be in any digit.
  report.warning("wrong-check-digit", nss.end - 1, nss.end, `the other digits give the check digit ${expected}`);
};
