export { encodeForUri, escapeHtmlUri, iriToUri } from "./xpath/escaping.js";
export { resolveUri } from "./xpath/resolve-uri.js";
