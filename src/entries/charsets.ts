export { type CharsetOptions, decode, encode, type TranscodeOptions, transcode } from "../syntax/charsets/coding.js";
export { encoding } from "../syntax/charsets/encoding.js";
export { recoveryCandidates } from "../syntax/charsets/recovery.js";
export type { Encoding } from "../syntax/uri/encoding.js";
