export { type CompactOptions, compactIri, expandCurie, type Prefixes } from "../template/curie.js";
