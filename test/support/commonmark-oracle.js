import { Parser } from "commonmark";
import { tryParse } from "urikit";
import { findHtmlLinks } from "urikit/html";
import { findMarkdownLinks } from "urikit/markdown";

const base = "https://example.com/a/b";
// commonmark.js escapes more than the URL Standard does.
const decoded = (href) => href?.replace(/%([0-7][\dA-F])/g, (_, hex) => String.fromCharCode(Number.parseInt(hex, 16)));
const distinct = (hrefs) => [...new Set(hrefs.map((href) => decoded(href) ?? "invalid"))].sort();

/** The targets that commonmark.js renders or defines, and those that we find with bare links turned off. */
export function targetsByBoth(text) {
  const parser = new Parser();
  const walker = parser.parse(text).walker();
  const destinations = Object.values(parser.refmap).map(({ destination }) => destination);
  const inHtml = [];
  for (let step = walker.next(); step !== null; step = walker.next()) {
    const { node, entering } = step;
    if (entering && node.destination) destinations.push(node.destination);
    if (entering && node.type === "image") walker.resumeAt(node, false);
    if (node.type.startsWith("html_")) inHtml.push(...findHtmlLinks(node.literal, { base }).map(({ href }) => href));
  }
  const resolved = destinations.filter(Boolean).map((destination) => tryParse(destination, { base })?.href);
  const ours = findMarkdownLinks(text, { base, urls: false, domains: false, emails: false });
  return { ours: distinct(ours.map(({ href }) => href)), theirs: distinct([...resolved, ...inHtml]) };
}
