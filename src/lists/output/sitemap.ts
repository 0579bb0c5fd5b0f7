// An entry of a sitemap, by the protocol at sitemaps.org. src/node/output/sitemap-files.ts puts entries into files.
import { toUriIn } from "../../api/converting.js";
import { AUTO } from "../../api/full-edition.js";
import { isNormalUrl } from "../../meaning/normalize/shortcut.js";
import { orUndefined } from "../../syntax/core/error.js";
import { inQuotes, ListError } from "../error.js";
import { textIn, type Writer } from "./values.js";

// The protocol has fewer than 2,048 characters in a <loc>, and its schema at least 12.
const MIN_LENGTH = 12;
const MAX_LENGTH = 2047;

/** The content of a <loc>. Of the five characters that the protocol escapes, a URI can hold only two. */
export function locOf(url: string): string {
  const uri = isNormalUrl(url) ? url : orUndefined(() => toUriIn(AUTO, url, { standard: "whatwg" }));
  const refuse = (fault: string): never => {
    const shown = url.length > 80 ? `${url.slice(0, 80)}…` : url;
    throw new ListError("unwritable", `a sitemap cannot hold ${inQuotes(shown)}: ${fault}`);
  };
  if (uri === undefined) return refuse("it is not a full URL; give the site's URL with `base`");
  if (!/^https?:/.test(uri))
    refuse('it is not an http or https URL; urikit filter `scheme: ["http", "https"]` leaves such rows out');
  if (/^https?:\/\/[^/@]*@/.test(uri)) refuse("it would publish a user's name or password");
  if (uri.length < MIN_LENGTH || uri.length > MAX_LENGTH)
    refuse(`as a URI it has ${uri.length} characters, and may have from ${MIN_LENGTH} to 2,047`);
  return /[&']/.test(uri) ? uri.replaceAll("&", "&amp;").replaceAll("'", "&apos;") : uri;
}

export const sitemap: Writer = { line: ({ values: [url = null] }) => `<url><loc>${locOf(textIn(url))}</loc></url>` };
