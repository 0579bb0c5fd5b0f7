import { PCHAR } from "../../syntax/core/char-set.js";
import { cut } from "../../syntax/core/text.js";
import { decodeUnreserved } from "../../syntax/percent/normalize.js";
import { startsOf } from "../../syntax/uri/split.js";
import { hasDotSegment, open } from "./field.js";
import type { Equivalence, Scheme } from "./scheme.js";
import { readServer, type Server, splitAuthority, writeServer } from "./server.js";
import { type Draft, escapeOpaquePath, refuseValue } from "./write.js";

/**
 * RFC 4266 §2. The strings are bytes: one that is not UTF-8 is U+DC00 plus its value, and `format` restores it.
 *
 * @example
 * gopher.parse("gopher://example.com/7find%09cats").search; // => "cats"
 */
export interface GopherFields extends Server {
  scheme: "gopher";
  /** One character; "1", a menu, by default. */
  itemType: string;
  selector: string;
  search: string | null;
  gopherPlus: string | null;
}

const PORT = 70;

/**
 * gopher URLs. Nothing in the path is reserved: neither `?` nor `..` means anything.
 *
 * @example
 * gopher.format({ host: "example.com", itemType: "0", selector: "/a b" }); // => "gopher://example.com/0/a%20b"
 */
export const gopher: Scheme<GopherFields, Draft<GopherFields, "host">> = {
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
};

export const gopherEquivalence: Equivalence = {
  defaultPort: PORT,
  skips: ["remove-dot-segments"],
  normalize(href, components) {
    gopher.parse(href);
    const start = startsOf(components).path;
    const [path] = cut(href.slice(start), "#");
    const decoded = decodeUnreserved(path, `${PCHAR}/?`);
    // Decoding must not uncover dot segments, which the next generic parser would remove.
    const normal = decoded === "/1" ? "/" : hasDotSegment(decoded) ? path : decoded;
    return href.slice(0, start) + normal + href.slice(start + path.length);
  },
  key: (href) => gopher.format(gopher.parse(href)) + href.slice(cut(href, "#")[0].length),
};
