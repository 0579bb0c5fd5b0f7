export type { Explanation } from "../api/explaining.js";
export * from "../api/rfc.js";
export type { Rule } from "../meaning/normalize/options.js";
export { UriError } from "../syntax/core/error.js";
export type { Problem } from "../syntax/core/problem.js";
export type { QueryParameter } from "../syntax/percent/query.js";
export type { Components } from "../syntax/uri/components.js";
export type { Changes } from "../syntax/uri/edit.js";
export { Uri } from "../syntax/uri/uri.js";
