import { type FindOptions, findLinks } from "./find.js";

/**
 * Options of `linkify`: those of `findLinks`, and two attributes for each `a` element.
 *
 * @example
 * linkify("example.com", { rel: "nofollow ugc" }); // => '<a href="https://example.com/" rel="nofollow ugc">example.com</a>'
 */
export interface LinkifyOptions extends FindOptions {
  rel?: string | undefined;
  target?: string | undefined;
}

// An HTML parser would turn a raw CR into LF.
const ENTITIES: Record<string, string> = {
  "&": "&amp;",
  "<": "&lt;",
  ">": "&gt;",
  '"': "&quot;",
  "'": "&#39;",
  "\r": "&#13;",
};

function escapeHtml(text: string): string {
  return text.replace(/[&<>"'\r]/g, (character) => ENTITIES[character] ?? character);
}

/**
 * Turns plain text into HTML in which each link is an `a` element. All the rest is escaped.
 *
 * @example
 * linkify("<b> a@example.com"); // => '&lt;b&gt; <a href="mailto:a@example.com">a@example.com</a>'
 */
export function linkify(text: string, options: LinkifyOptions = {}): string {
  const attribute = (name: string, value: string | undefined): string =>
    value === undefined ? "" : ` ${name}="${escapeHtml(value)}"`;
  const attributes = attribute("rel", options.rel) + attribute("target", options.target);
  let html = "";
  let done = 0;
  for (const link of findLinks(text, options)) {
    html += `${escapeHtml(text.slice(done, link.start))}<a${attribute("href", link.href)}${attributes}>${escapeHtml(link.text)}</a>`;
    done = link.end;
  }
  return html + escapeHtml(text.slice(done));
}
