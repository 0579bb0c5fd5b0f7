export { decode, decodeBytes } from "../syntax/percent/decode.js";
export { type Component, type EncodeOptions, encode } from "../syntax/percent/encode.js";
export { parseQuery, type QueryOptions, type QueryParameter } from "../syntax/percent/query.js";
