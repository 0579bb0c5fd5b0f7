export { decode, decodeBytes } from "./percent/decode.js";
export { type Component, type EncodeOptions, encode } from "./percent/encode.js";
export { parseQuery, type QueryOptions, type QueryParameter } from "./percent/query.js";
