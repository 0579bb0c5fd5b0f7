// The vector kernel, in AssemblyScript. Every function may read 16 bytes past the end of what it is given.
export { gather, split, splitEnd } from "./lines";
export { CLASSES, ESCAPES, NAMES, setConditions, sieve } from "./sieve";
export { arena, clear, HASH_KEY, HASH_KEY_BYTES, intern, rehash, setArena, size } from "./store";

/** Where the memory that the caller manages starts. */
export const FREE: usize = __heap_base;
