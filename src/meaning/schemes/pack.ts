import { SCHEME, UNRESERVED } from "../../syntax/core/char-set.js";
import { orUndefined } from "../../syntax/core/error.js";
import { cut, lowerAscii } from "../../syntax/core/text.js";
import { decode } from "../../syntax/percent/decode.js";
import { decodeUnreserved, uppercaseEscapes } from "../../syntax/percent/normalize.js";
import { recompose } from "../../syntax/uri/components.js";
import { definitionOf, schemeBy } from "./definition.js";
import { Field, open, type Shape } from "./field.js";
import type { Equivalence, Reader, Scheme, SchemeAdvice, Spelled } from "./scheme.js";
import { splitAuthority } from "./server.js";
import { type Draft, escapeSlashed, refuseValue, shaped, writeFragment } from "./write.js";

/**
 * ECMA-376 Part 2 §6.3.
 *
 * @example
 * pack.parse("pack://application:,,,/a.xaml").packageUri; // => "application:///"
 */
export interface PackFields extends Spelled {
  scheme: "pack";
  /** Without a fragment. */
  packageUri: string;
  /** With its leading slash. Null means the package itself. `format` takes it decoded or with its escapes. */
  partName: string | null;
  fragment: string | null;
}

const PACKAGE_URI: Shape = { pattern: /* @__PURE__ */ new RegExp(`^${SCHEME}:`), expected: "an absolute URI" };
const NESTED = /^pack:/i;
const PART_NAME: Shape = {
  pattern: /^(?!.*(?:[/.](?:\/|$)|\\))\//s,
  expected: "segments that are not empty, hold no backslash and do not end in a dot",
};

/** A "%" that would read as an escape stays "%25", since `format` takes escapes as they are. */
function readPartName({ input, start, text }: Field): string {
  const name = new Field(input, start - 1, `/${text}`).matching("partName", PART_NAME);
  return name.replace(/%(?=[\da-f]{2})/gi, "%25");
}

/** §6.2.2.2: a part name is the path of an IRI, so its escapes are not escaped again (§6.3.4 f). */
function writePartName(partName: string): string {
  const path = escapeSlashed(shaped("partName", partName, PART_NAME)).replace(/%25(?=[\da-f]{2})/gi, "%");
  if (/%2F/i.test(path)) refuseValue("partName", "cannot hold an escaped slash");
  shaped(
    "partName",
    orUndefined(() => decode(path)) ?? refuseValue("partName", "has escapes that are not UTF-8"),
    PART_NAME,
  );
  return decodeUnreserved(path, UNRESERVED);
}

/** §6.3.4 b and c. */
function writeAuthority(packageUri: string): string {
  return escapeSlashed(packageUri, "@:,").replaceAll("/", ",");
}

export const packReader: Reader<PackFields, Draft<PackFields, "packageUri">> = {
  parse(input) {
    const { body, fragment } = open(input, "pack");
    const [authority, path] = splitAuthority(body.cut("?")[0]);
    if (path && /%2F/i.test(path.text)) path.refuse("partName", "cannot hold an escaped slash");
    return {
      scheme: "pack",
      packageUri: new Field(authority.input, authority.start, authority.text.replaceAll(",", "/")).matching(
        "packageUri",
        PACKAGE_URI,
      ),
      partName: path?.text ? readPartName(path) : null,
      fragment: fragment?.octets("fragment") ?? null,
    };
  },
};

export const packDefinition = /* @__PURE__ */ definitionOf(packReader, {
  equivalence: () => packEquivalence((uri) => uri),
  format({ packageUri, partName, fragment }) {
    const [uri] = cut(shaped("packageUri", packageUri, PACKAGE_URI), "#");
    const path = partName == null ? "/" : writePartName(partName);
    return `pack://${writeAuthority(uri)}${path}${writeFragment(fragment)}`;
  },
});

/**
 * A part of an Office Open XML or XPS package. The authority is the package's URI, with commas for slashes.
 *
 * @example
 * pack.format({ packageUri: "http://example.com/my.docx", partName: "/a.xml" }); // => "pack://http%3A,,example.com,my.docx/a.xml"
 */
export const pack: Scheme<PackFields, Draft<PackFields, "packageUri">> = /* @__PURE__ */ schemeBy(packDefinition);

/** The authority is no host and port: case and a last ":" count in it. Case does not count in the part's name. */
export function packEquivalence(keyOfPackage: (uri: string) => string): Equivalence {
  return {
    skips: ["lowercase-host", "drop-default-port"],
    normalize: (_, components) => recompose({ ...components, path: uppercaseEscapes(lowerAscii(components.path)) }),
    // §6.3.5 b: the packages' URIs are compared by their own scheme's rules.
    key(href) {
      const { packageUri } = packReader.parse(href);
      if (NESTED.test(packageUri)) return href;
      const rest = href.slice("pack://".length);
      return `pack://${writeAuthority(keyOfPackage(packageUri))}${rest.slice(rest.search(/[/?#]|$/))}`;
    },
  };
}

export const adviseOnPack: SchemeAdvice = (input, report) => {
  const { packageUri } = packReader.parse(input);
  const [authority, path] = splitAuthority(open(input, "pack").body.cut("?")[0]);
  // §6.3.2 and §6.3.4 a
  if (NESTED.test(packageUri)) authority.warn(report, "packageUri", "should not be inside another package");
  else if (packageUri.includes("#")) authority.warn(report, "packageUri", "should have no fragment");
  // §6.2.2.2 says iunreserved, but the URI form of a name with other letters has to escape those.
  if (path && decodeUnreserved(path.text, UNRESERVED) !== path.text)
    path.warn(report, "partName", "should not escape an unreserved character");
};
