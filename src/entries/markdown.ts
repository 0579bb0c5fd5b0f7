export { findMarkdownLinks, type MarkdownLink, type MarkdownOptions } from "../find/markdown/find.js";
