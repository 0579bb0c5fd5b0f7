export type { Explanation } from "./api/explaining.js";
export * from "./api/rfc.js";
export { UriError } from "./core/error.js";
export type { Problem } from "./core/problem.js";
export type { Rule } from "./normalize/options.js";
export type { QueryParameter } from "./percent/query.js";
export type { Components } from "./uri/components.js";
export type { Changes } from "./uri/edit.js";
export { Uri } from "./uri/uri.js";
