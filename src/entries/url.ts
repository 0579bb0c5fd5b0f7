export { URL } from "../compat/url.js";
export { URLSearchParams } from "../compat/url-search-params.js";
