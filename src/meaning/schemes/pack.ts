import { SCHEME } from "../../syntax/core/char-set.js";
import { cut, lowerAscii } from "../../syntax/core/text.js";
import { uppercaseEscapes } from "../../syntax/percent/normalize.js";
import { recompose } from "../../syntax/uri/components.js";
import { Field, open, type Shape } from "./field.js";
import type { Equivalence, Scheme } from "./scheme.js";
import { splitAuthority } from "./server.js";
import { type Draft, escapeSlashed, shaped, writeFragment } from "./write.js";

/**
 * ECMA-376 Part 2 Annex B.
 *
 * @example
 * pack.parse("pack://application:,,,/a.xaml").packageUri; // => "application:///"
 */
export interface PackFields {
  scheme: "pack";
  /** Without a fragment. */
  packageUri: string;
  /** With its leading slash. Null means the package itself. */
  partName: string | null;
  fragment: string | null;
}

const PACKAGE_URI: Shape = { pattern: /* @__PURE__ */ new RegExp(`^${SCHEME}:`), expected: "an absolute URI" };
const PART_NAME: Shape = {
  pattern: /^(?!.*(?:[/.](?:\/|$)|\\))\//s,
  expected: "segments that are not empty, hold no backslash and do not end in a dot",
};

/**
 * A part of an Office Open XML or XPS package. The authority is the package's URI, with commas for slashes.
 *
 * @example
 * pack.format({ packageUri: "http://example.com/my.docx", partName: "/a.xml" }); // => "pack://http%3A,,example.com,my.docx/a.xml"
 */
export const pack: Scheme<PackFields, Draft<PackFields, "packageUri">> = {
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
      partName: path?.text
        ? new Field(path.input, path.start - 1, `/${path.text}`).matching("partName", PART_NAME)
        : null,
      fragment: fragment?.octets("fragment") ?? null,
    };
  },

  format({ packageUri, partName, fragment }) {
    const [uri] = cut(shaped("packageUri", packageUri, PACKAGE_URI), "#");
    const path = partName == null ? "/" : escapeSlashed(shaped("partName", partName, PART_NAME));
    return `pack://${escapeSlashed(uri, "@:,").replaceAll("/", ",")}${path}${writeFragment(fragment)}`;
  },
};

/** The authority is no host and port: case and a last ":" count in it. Case does not count in the part's name. */
export const packEquivalence: Equivalence = {
  skips: ["lowercase-host", "drop-default-port"],
  normalize: (_, components) => recompose({ ...components, path: uppercaseEscapes(lowerAscii(components.path)) }),
};
