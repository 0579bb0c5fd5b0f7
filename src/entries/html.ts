export { findHtmlLinks, type HtmlLink, type HtmlOptions } from "../find/html/find.js";
