export { findHtmlLinks, type HtmlLink, type HtmlOptions } from "./html/find.js";
