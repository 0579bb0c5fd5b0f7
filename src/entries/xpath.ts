export { encodeForUri, escapeHtmlUri, iriToUri } from "../meaning/xpath/escaping.js";
export { resolveUri } from "../meaning/xpath/resolve-uri.js";
