export { type FindOptions, findLinks, type Link } from "./links/find.js";
export { formatLink } from "./links/format.js";
export { type LinkifyOptions, linkify } from "./links/linkify.js";
