export { type CharsetOptions, decode, encode, type TranscodeOptions, transcode } from "./charsets/coding.js";
export { encoding } from "./charsets/encoding.js";
export { recoveryCandidates } from "./charsets/recovery.js";
export type { Encoding } from "./uri/encoding.js";
