export * from "./api/full.js";
export { UriError } from "./core/error.js";
export type { NormalizeOptions, Rule } from "./normalize/options.js";
export type { QueryParameter } from "./percent/query.js";
export type { Changes } from "./uri/edit.js";
export type { Options } from "./uri/read.js";
export type { StandardId } from "./uri/standard-id.js";
export { Uri } from "./uri/uri.js";
