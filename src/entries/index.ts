export type { ConvertOptions } from "../api/converting.js";
export type { Explanation } from "../api/explaining.js";
export * from "../api/full.js";
export { appendParam, getParam, removeParam, setParam } from "../api/params.js";
export { appendSegments, spliceSegments } from "../api/segments.js";
export { type AgreedHostOptions, agreedHost } from "../meaning/check/agreed-host.js";
export {
  type CompareOptions,
  type Comparison,
  compareStandards,
  type Reading,
} from "../meaning/check/compare-standards.js";
export type { NormalizeOptions, Rule } from "../meaning/normalize/options.js";
export { type StandardInfo, standards } from "../meaning/standards/catalogue.js";
export type { ProblemCode } from "../syntax/core/codes.js";
export { UriError } from "../syntax/core/error.js";
export type { Problem } from "../syntax/core/problem.js";
export type { QueryParameter } from "../syntax/percent/query.js";
export type { ParamValue } from "../syntax/percent/query-edit.js";
export type { Components } from "../syntax/uri/components.js";
export type { Changes } from "../syntax/uri/edit.js";
export type { Encoding } from "../syntax/uri/encoding.js";
export type { Identifier } from "../syntax/uri/identifier.js";
export type { Options } from "../syntax/uri/read.js";
export type { StandardId } from "../syntax/uri/standard-id.js";
export { Uri } from "../syntax/uri/uri.js";
