import { HtmlStream } from "../../find/html/stream.js";
import { cut } from "../../syntax/core/text.js";
import { schemeOf } from "../../syntax/uri/split.js";
import { ListError } from "../error.js";
import { readLinks } from "../input/links.js";
import { TextReader } from "../input/text.js";
import type { Open, Placed } from "../list.js";
import { linesOrigin } from "./lines.js";

/** File names that suggest a list of URLs, without naming its format. */
const LIST_NAME = /sitemap|^(?:feed|rss|atom)(?![a-z])|\.txt(?:\.\w{2,3})?$/i;

/** Whether a reference's query has characters outside ASCII, which HTML escapes in the page's own charset. */
function hasLegacyQuery(reference: string): boolean {
  const [beforeFragment] = cut(reference, "#");
  return /[^\0-\x7F]/.test(cut(beforeFragment, "?")[1] ?? "");
}

/** The links of a page, or of a browser's exported bookmarks. */
export const openHtml: Open = async (input, { base, charset, promisedFormat: promised }) => {
  // A failed download often saves the server's error page under the list's name, so such a page is rejected.
  const refuse = (fault: string): never => {
    const advice = 'it may be the error page of a failed download, or else `format: "html"` reads its links';
    throw new ListError("unreadable", `${input.name}: this is an HTML page${fault}; ${advice}`);
  };
  if (promised !== undefined && promised !== "html")
    refuse(`, and not ${promised === "xml" ? "a sitemap or a feed" : promised} as its name says`);
  if (promised === undefined && LIST_NAME.test(input.name.split(/[/\\]/).at(-1) as string))
    refuse(", though its name suggests a list");
  const encoding =
    charset === undefined ? undefined : (await import("../../syntax/charsets/encoding.js")).encoding(charset);
  const isLegacy = encoding !== undefined && encoding.name !== "UTF-8";
  const origin = linesOrigin(input.name);
  const reader = new TextReader();

  async function* records(): AsyncGenerator<Placed[]> {
    let count = 0;
    for await (const links of readLinks(input.name, reader.read(input), new HtmlStream({ base, encoding }))) {
      const items = links.map(({ link: { line, column, href }, decoded }) => {
        // An absolute URL is kept as written, unless a browser would remove line breaks or encode its query
        // differently.
        const isChanged = /[\t\n\r]/.test(decoded) || (isLegacy && hasLegacyQuery(decoded));
        const isKept = (schemeOf(decoded) !== null && !isChanged) || decoded.includes("\uFFFD");
        return { line, column, text: reader.encode(isKept ? decoded : (href ?? decoded)) };
      });
      count += items.length;
      yield items;
    }
    if (count === 0 && promised === undefined) refuse(" without links");
  }
  return { origin, records: records() };
};
