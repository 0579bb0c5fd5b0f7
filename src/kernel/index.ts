// The kernel, in AssemblyScript: the work on a block that needs no string. Each thread has an instance, and all share one
// memory. Every function may read and write 64 bytes past the end of what it is given.

export { writeLines } from "./lines";
export { locate } from "./locate";
export { declined, normalize } from "./normalize";
export { gather, outLines, selectAlike, verdictOf } from "./select";
export { nextLine, splitEnd, splitLines, splitTable } from "./split";
export { compareKeys, copyKeys, readGroups, sortBatch, touched } from "./stored-keys";
export { lookUp, sortByPartition } from "./table";
