// The layout of a block's columns, which describe each row so that most rows never become objects. The kernel is
// compiled from this file too, so the file holds nothing but plain constants.

/** Just under a power of two, so that the columns do not compete for the same lines of the processor's cache. */
export const MAX_ROWS = 8176;
export const COLUMN = 4 * MAX_ROWS;

// The byte offsets of the columns, whose items have 32 bits. Spans count from the start of the block's bytes.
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
/** How many earlier rows had the same key. The bit `KNOWN` is set if an earlier list has the key. */
export const RANK = 10 * COLUMN;
/** The indices of the rows that have keys, in the order of their partitions. */
export const BY_PARTITION = 11 * COLUMN;
/** The spans of the lines to write, of which a row has at most one. */
export const OUT_START = 12 * COLUMN;
export const OUT_END = 13 * COLUMN;
/** The address of the key's entry in the kernel's table. It borrows `OUT_START` until the output's spans are stored. */
export const ENTRY = OUT_START;

/** The line on which the record starts, as a float of 64 bits. */
export const LINE = 14 * COLUMN;
/** The row in the output's format, if it is `PLANNED`. */
export const PLANNED_START = 16 * COLUMN;
export const PLANNED_END = 17 * COLUMN;

/** The table of keys is split by hash into partitions. Threads take turns at each, and each spills to its own file. */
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
/** The record is written out byte for byte as it was read. */
export const VERBATIM = 16;
export const INVALID = 32;
/** The record is of a kind that has no identifier, such as a comment. */
export const PASSIVE = 64;
/** The record is blank or was left out, and does not count as a row. */
export const BLANK = 128;
/** The identifier fails the conditions of `filter`. Together with `BLANK`, it means that the row fails `where`. */
export const UNMET = 256;
/** The kernel has keyed the row, but not-a-url.ts must still check that the text is really a URL. */
export const DOUBTFUL = 512;
/** The record is `PASSIVE`, and says how later records are read, as the `#Fields` line of a log does. */
export const DIRECTIVE = 1024;
/** The kernel has already converted the row to the output's format, following a `LinePlan` (output/plan.ts). */
export const PLANNED = 2048;

/** For a row that has no key, or whose key found no room in memory. */
export const NO_GROUP = -1;
export const KNOWN = 0x40000000;
/** A rank stops growing here. */
export const MAX_RANK = KNOWN - 1;

// A comparison of two keys returns the length of their common prefix, shifted left by this many bits. The low bits rank
// the first byte that differs (`Texts#compare`).
export const BYTE_BITS = 9;
/** A longer common prefix is reported as this length, so that the result stays a small integer. */
export const MAX_SHARED = 0x1fffff;
/**
 * Keys are sorted in batches of this size, while they are still in the processor's cache. It must be a power of four.
 */
export const BATCH = 16_384;

/** The spans that can be copied to the output unchanged. Each value is the index of the column of the span's starts. */
export const RECORD_SPAN = 0;
export const URL_SPAN = 2;
export const KEY_SPAN = 4;
export const PLANNED_SPAN = 16;
