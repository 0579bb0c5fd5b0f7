export { compactIri, expandCurie, type Prefixes } from "../template/curie.js";
