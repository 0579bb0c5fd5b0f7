import { PCHAR } from "../../syntax/core/char-set.js";
import { cut } from "../../syntax/core/text.js";
import { decodeUnreserved } from "../../syntax/percent/normalize.js";
import { startsOf } from "../../syntax/uri/split.js";
import { definitionOf, schemeBy } from "./definition.js";
import { hasDotSegment, open } from "./field.js";
import { breakIn } from "./hazard.js";
import type { Equivalence, Reader, Scheme, SchemeAdvice, Spelled } from "./scheme.js";
import { readServer, type Server, splitAuthority, writeServer } from "./server.js";
import { type Draft, escapeOpaquePath, refuseValue } from "./write.js";

/**
 * RFC 4266 §2. The strings are bytes: one that is not UTF-8 is U+DC00 plus its value, and `format` restores it.
 *
 * @example
 * gopher.parse("gopher://example.com/7find%09cats").search; // => "cats"
 */
export interface GopherFields extends Server, Spelled {
  scheme: "gopher";
  /** One character; "1", a menu, by default. */
  itemType: string;
  selector: string;
  search: string | null;
  gopherPlus: string | null;
}

const PORT = 70;

/** §2.9: a filled-in form is sent as lines, of which the last, and no other, is a dot. */
function isForm(gopherPlus: string | null | undefined): boolean {
  const end = "\r\n.\r\n";
  return (
    gopherPlus?.startsWith("+\t1\r\n+-1\r\n") === true &&
    gopherPlus.search(/[\r\n]\.[\r\n]/) === gopherPlus.length - 4 &&
    gopherPlus.endsWith(end)
  );
}

export const gopherReader: Reader<GopherFields, Draft<GopherFields, "host">> = {
  sent: ["itemType", "selector", "search"],
  hazard: ({ gopherPlus }) =>
    breakIn("gopherPlus", isForm(gopherPlus) ? gopherPlus?.replace(/[\r\n]/g, "") : gopherPlus),
  parse(input) {
    const [authority, path] = splitAuthority(open(input, "gopher").body);
    const server = readServer(authority, PORT);
    const text = path?.octets("selector") || "1";
    const [itemType = "1"] = text.slice(0, 2);
    const [selector, afterSelector] = cut(text.slice(itemType.length), "\t");
    const [search, gopherPlus] = afterSelector === null ? [null, null] : cut(afterSelector, "\t");
    // A line break would end the request, and start another.
    if (/[\r\n]/.test(itemType + selector + search)) path?.refuse("selector", "cannot hold a line break");
    return { scheme: "gopher", ...server, itemType, selector, search, gopherPlus };
  },
};

export const gopherDefinition = /* @__PURE__ */ definitionOf(gopherReader, {
  equivalence: () => gopherEquivalence,
  format(fields) {
    const { itemType = "1", selector = "", gopherPlus } = fields;
    const search = fields.search ?? (gopherPlus == null ? null : "");
    if (!/^.$/su.test(itemType)) refuseValue("itemType", "must be one character");
    for (const [name, value] of Object.entries({ itemType, selector, search })) {
      if (/[\t\r\n]/.test(value ?? "")) refuseValue(name, "cannot hold a tab or a line break");
    }
    const path = [itemType + selector, search, gopherPlus].filter((part) => part != null).join("\t");
    return `gopher://${writeServer(fields, PORT)}/${path === "1" ? "" : escapeOpaquePath(path)}`;
  },
});

/**
 * gopher URLs. Nothing in the path is reserved: neither `?` nor `..` means anything.
 *
 * @example
 * gopher.format({ host: "example.com", itemType: "0", selector: "/a b" }); // => "gopher://example.com/0/a%20b"
 */
export const gopher: Scheme<GopherFields, Draft<GopherFields, "host">> = /* @__PURE__ */ schemeBy(gopherDefinition);

export const gopherEquivalence: Equivalence = {
  defaultPort: PORT,
  skips: ["remove-dot-segments"],
  normalize(href, components) {
    gopherReader.parse(href);
    const start = startsOf(components).path;
    const [path] = cut(href.slice(start), "#");
    const decoded = decodeUnreserved(path, `${PCHAR}/?`);
    // Decoding must not uncover dot segments, which the next generic parser would remove.
    const normal = decoded === "/1" ? "/" : hasDotSegment(decoded) ? path : decoded;
    return href.slice(0, start) + normal + href.slice(start + path.length);
  },
  key: (href) => gopherDefinition.format(gopherReader.parse(href)) + href.slice(cut(href, "#")[0].length),
};

/** A server that is not Gopher+ would take the lines of a form for commands. */
export const adviseOnGopher: SchemeAdvice = (input, report) => {
  const start = isForm(gopherReader.parse(input).gopherPlus) ? input.search(/%0D/i) : -1;
  if (start >= 0) report.warning("field-unsafe", start, start + 3, 'the field "gopherPlus" is a form of several lines');
};
