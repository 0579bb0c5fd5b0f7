export { ListError } from "../lists/error.js";
export type { KeyOptions } from "../lists/keys/keyer.js";
export type { FormatName, Note, ReadOptions } from "../lists/list.js";
export { type ListSource, readList } from "../lists/read-list.js";
export { type DedupeOptions, dedupe } from "../lists/records/dedupe.js";
export { keyOf } from "../lists/records/key-of.js";
export type { RecordOptions } from "../lists/records/records.js";
export { Row } from "../lists/row.js";
