// Where a block keeps what it knows of each row, so that most rows never become objects. The kernel is compiled from
// this file too, so it holds nothing but plain constants.

/** Just under a power of two, so that the columns do not compete for the same lines of the processor's cache. */
export const MAX_ROWS = 8176;
export const COLUMN = 4 * MAX_ROWS;

// The offsets of the columns of 32 bits. A span counts from the start of the block's bytes.
/** The record, without its line end. */
export const START = 0;
export const END = COLUMN;
/** The identifier, if the row is `LOCATED`. */
export const URL_START = 2 * COLUMN;
export const URL_END = 3 * COLUMN;
/** The key, if the row is `KEYED`. */
export const KEY_START = 4 * COLUMN;
export const KEY_END = 5 * COLUMN;
export const FLAGS = 6 * COLUMN;
/** How many characters stand before the record on its line. */
export const INDENT = 7 * COLUMN;
export const HASH = 8 * COLUMN;
/** The number that the table has given to the key, or `NO_GROUP`. */
export const GROUP = 9 * COLUMN;
/** How many rows had the key before this one; plus `KNOWN`, if the earlier list has it. */
export const RANK = 10 * COLUMN;
/** The indices of the rows that have keys, in the order of their partitions. */
export const BY_PARTITION = 11 * COLUMN;
/** The spans of the lines to write, of which a row has at most one. */
export const OUT_START = 12 * COLUMN;
export const OUT_END = 13 * COLUMN;
/** Until lines are noted there: the address of the key's entry in the kernel's table. */
export const ENTRY = OUT_START;

/** The line on which the record starts, as a float of 64 bits. */
export const LINE = 14 * COLUMN;
/** The row in the output's format, if it is `PLANNED`. */
export const PLANNED_START = 16 * COLUMN;
export const PLANNED_END = 17 * COLUMN;

/** The table of keys is cut into this many by hash. Threads take turns at each, and each spills to its own file. */
export const PARTITIONS = 32;
/** Where each partition's rows end in `BY_PARTITION`. */
export const PARTITION_ENDS = 18 * COLUMN;
/** Room for the kernel to list the indices of some rows, and to sort the parameters of one query. */
export const SOME_ROWS = PARTITION_ENDS + 4 * PARTITIONS;
export const PAIRS = SOME_ROWS + COLUMN;
export const PAIRS_BYTES = 4096;
export const COLUMNS_BYTES = PAIRS + PAIRS_BYTES;

// The flags.
/** The record has no fault, and its identifier is known without reading it again. */
export const LOCATED = 1;
export const KEYED = 2;
/** The key is the identifier's normal form. */
export const NORMAL = 4;
/** The key is the identifier itself. */
export const OWN = 8;
/** The record is written back as its bytes are. */
export const VERBATIM = 16;
export const INVALID = 32;
/** The record is of a kind that has no identifier, such as a comment. */
export const PASSIVE = 64;
/** The record is no row at all. */
export const BLANK = 128;
/** The identifier does not meet the conditions of `filter`; or, with `BLANK`, the row does not meet those of `where`. */
export const UNMET = 256;
/** The kernel has keyed it, but it may only look like a URL (not-a-url.ts). */
export const DOUBTFUL = 512;
/** The record is `PASSIVE`, and says how the later ones are read. */
export const DIRECTIVE = 1024;
/** The kernel has written the row by the plan of its list (output/plan.ts). */
export const PLANNED = 2048;

/** For a row that has no key, or whose key found no room in memory. */
export const NO_GROUP = -1;
export const KNOWN = 0x40000000;
/** A rank stops growing here. */
export const MAX_RANK = KNOWN - 1;

// The size of a comparison of two keys has the count of bytes that they share, and then these bits for the next byte.
export const BYTE_BITS = 9;
/** Beyond this it says no more, so that it stays a small integer. */
export const MAX_SHARED = 0x1fffff;
/** Keys are sorted so many at a time, while the processor's cache still has them. It is a power of four. */
export const BATCH = 16_384;

/** The spans of a row that can be written as they are, each by the index of the column in which it starts. */
export const RECORD_SPAN = 0;
export const URL_SPAN = 2;
export const KEY_SPAN = 4;
export const PLANNED_SPAN = 16;
