export { type FindOptions, findLinks, type Link } from "../find/links/find.js";
export { formatLink } from "../find/links/format.js";
export { type LinkifyOptions, linkify } from "../find/links/linkify.js";
