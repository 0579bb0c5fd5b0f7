import { escapeHtml } from "../../syntax/core/html.js";
import { type FindOptions, findLinks, type Link } from "./find.js";

/**
 * Options of `linkify`: those of `findLinks`, and attributes for each `a` element.
 *
 * @example
 * linkify("example.com", { rel: "nofollow ugc" }); // => '<a href="https://example.com/" rel="nofollow ugc">example.com</a>'
 */
export interface LinkifyOptions extends FindOptions {
  rel?: string | undefined;
  target?: string | undefined;
  /**
   * More attributes for one link. They replace `href`, `rel` and `target`, and an undefined value leaves one out.
   * Values are escaped. A name that is not an attribute's, or is an event handler's, throws a `TypeError`.
   *
   * @example
   * linkify("example.com", { attributes: ({ text }) => ({ title: text }) }); // => '<a href="https://example.com/" title="example.com">example.com</a>'
   */
  attributes?: ((link: Link) => Readonly<Record<string, string | undefined>> | undefined) | undefined;
}

function startTag(link: Link, { rel, target, attributes }: LinkifyOptions): string {
  const values = new Map(Object.entries({ href: link.href, rel, target }));
  for (const [name, value] of Object.entries(attributes?.({ ...link }) ?? {})) {
    // A handler's value is run as a script, however it is escaped.
    if (!/^(?!on)[a-z][\w:.-]*$/i.test(name))
      throw new TypeError(
        `attributes must give the names of attributes, and of no event handler: ${JSON.stringify(name)}`,
      );
    values.set(name.toLowerCase(), value);
  }
  let tag = "<a";
  for (const [name, value] of values) if (value != null) tag += ` ${name}="${escapeHtml(String(value))}"`;
  return `${tag}>`;
}

/**
 * Turns plain text into HTML in which each link is an `a` element. All the rest is escaped.
 *
 * @example
 * linkify("<b> a@example.com"); // => '&lt;b&gt; <a href="mailto:a@example.com">a@example.com</a>'
 */
export function linkify(text: string, options: LinkifyOptions = {}): string {
  if (options.attributes !== undefined && typeof options.attributes !== "function")
    throw new TypeError("attributes must be a function of a link");
  let html = "";
  let done = 0;
  for (const link of findLinks(text, options)) {
    html += `${escapeHtml(text.slice(done, link.start))}${startTag(link, options)}${escapeHtml(link.text)}</a>`;
    done = link.end;
  }
  return html + escapeHtml(text.slice(done));
}
