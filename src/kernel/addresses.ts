// The layout of the tables at the start of the shared memory, which src/node fills from the library's own data before
// any row is read. The kernel and src/node are both compiled from this file, so it holds nothing but plain constants.
// To "decline" a URL is to leave it to the slower path in TypeScript.

/** The address of a word of the bits below, which say what `normalize` does. */
export const OPTIONS = 16;
export const DROPS_FRAGMENT = 1;
export const DROPS_EMPTY_QUERY = 2;
export const SORTS_QUERY = 4;
/** Some rule looks at the parameters of the query. */
export const READS_PAIRS = 8;
/** As a last step, the characters that the URL Standard leaves but RFC 3986 does not allow are escaped. */
export const WRITES_URI = 16;
// Each DECLINES bit stands for a rule that only TypeScript can apply, and declines the URLs that the rule might change.
export const DECLINES_FRAGMENT = 32;
export const DECLINES_EMPTY_NAME = 64;
export const DECLINES_ESCAPED_NAME = 128;
export const DECLINES_UNSORTED = 256;
/** Declines a URL whose key `isNormalUrl` would not accept, since it has a port or a character that no URI may hold. */
export const DECLINES_UNUSUAL = 512;
export const DECLINES_CHANGE = 1024;
export const DECLINES_EMPTY_SEGMENT = 2048;
export const FORCES_HTTPS = 4096;
export const DROPS_TRAILING_SLASH = 8192;
/** Set if `DROPS_TRAILING_SLASH` is set, or if there are `LAST_SEGMENTS` to drop. */
export const TRIMS_PATH = 16_384;
/** The key is the host or a suffix of it, such as its site, and not the whole URL. */
export const KEYS_BY_HOST = 32_768;

/** The address of the table of hosts, or 0 if no rule looks at them. */
export const HOST_TABLE = 20;
export const HOST_SLOTS = 1 << 17;
export const HOST_SLOT_BYTES = 64;
// A verdict on a host is either `HOST_DECLINED` or two counts of bytes: how many the rules cut from the host's start,
// and how many more are cut to make the key.
export const HOST_DECLINED = 2;
export const RULES_CUT_SHIFT = 8;
export const KEY_CUT_SHIFT = 16;

// Each component has a table. Its first 16 bytes are the set of plain characters, which are copied without a check:
// byte N has bit M if the set holds the character 16 M + N. From `ACTIONS` on, a byte for each ASCII character says
// what to do with that character.
export const ACTIONS = 16;
const COMPONENT_BYTES = ACTIONS + 128;
/** The vectors that a set is tested with: 1, 2, 4 and so on up to 128, then eight zeros; and 15 in every lane. */
export const NIBBLE_BITS = 32;
export const HOST = 64;
export const PATH = HOST + COMPONENT_BYTES;
export const QUERY = PATH + COMPONENT_BYTES;
export const FRAGMENT = QUERY + COMPONENT_BYTES;
// The bits of an action. The kernel declines a URL that has a character whose action is 0.
export const COPY = 1;
export const ESCAPE = 2;
/** The character starts the next component. */
export const DELIMITER = 4;
/** A URI may not hold the character. */
export const NOT_IN_URI = 8;
/** The character is a colon, which may end the scheme of a second URL on the line. */
export const MAY_END_SCHEME = 16;
/** The character starts one of the texts in `PATH_MARKS`. */
export const MARK = 32;
/** A fragment that starts with the character is an application's route, and so is not dropped. */
export const ROUTE = 64;
/** The character is unreserved, so a percent-escape of it is decoded. */
export const UNRESERVED = 128;

/**
 * For each byte, the components in which its escape makes the kernel decline a URL: `ESCAPE_IN_PATH` and
 * `ESCAPE_IN_QUERY`, shifted down by `ESCAPE_SHIFT`.
 */
export const DECLINED_ESCAPES = FRAGMENT + COMPONENT_BYTES;
export const ESCAPE_SHIFT = 10;
export const ESCAPE_IN_PATH = 1 << ESCAPE_SHIFT;
export const ESCAPE_IN_QUERY = 2 << ESCAPE_SHIFT;

/** The percent-escape of each byte, padded to four bytes so that one load reads it. */
export const ESCAPES = 1024;

// A "text" is stored as its length in one byte, and then its bytes. A list of texts ends with a text of length 0.
/**
 * A URL is declined if its host ends with `HOST_END`, or its path starts with `PATH_START`. Each of the two texts has
 * at most eight bytes.
 */
export const HOST_END = 2048;
export const PATH_START = HOST_END + 16;
/** A URL is also declined if its path holds any text of this list, in any letter case. */
export const PATH_MARKS = PATH_START + 16;
/** The last segments to drop, in any letter case. Each has at most 15 bytes. */
export const LAST_SEGMENTS = PATH_MARKS + 224;

/** How the lines of the list at hand are laid out: one of the kinds below, or 0 if `locate` has nothing to do. */
export const RECORD_KIND = LAST_SEGMENTS + 512;
export const FIELDS = 1;
export const COMBINED = 2;
export const JSON_OBJECT = 3;
/** The address of a word of the bits below, which say how `locate` reads a line. */
export const RECORD_OPTIONS = RECORD_KIND + 4;
/** The identifier is a URL built from the parts of a request. Without this bit, it is the target part as it stands. */
export const BUILDS_URL = 1;
/** The target's field holds the method and the version too. */
export const REQUEST_LINE = 2;
/** The target is a whole URL with its port. */
export const WHOLE_URL = 4;
export const HAS_QUERY = 8;
export const ESCAPES_PERCENT = 16;
export const HAS_PREFIX = 32;
/** A field may be in quotes. */
export const HAS_STRINGS = 64;
/** The target must be in quotes, and is the last field that is read. */
export const STRING_TARGET = 128;
/** A line may have more fields than `LEAST_FIELDS` says. */
export const MAY_HAVE_MORE = 256;
export const LEAST_FIELDS = RECORD_OPTIONS + 4;

// The parts of a request (src/lists/formats/layout.ts).
export const TARGET_PART = 0;
export const QUERY_PART = 1;
export const METHOD_PART = 2;
export const SCHEME_PART = 3;
export const SECURE_PART = 4;
export const HOST_PART = 5;
export const OTHER_HOST_PART = 6;
export const PORT_PART = 7;
export const PARTS = 8;
/** A bit for each part that has a path in `JSON_PATHS`. */
export const JSON_PARTS = LEAST_FIELDS + 4;
/** For each field of a line, the number of the part that it holds plus 1; or 0 if it holds no part. */
export const PART_OF_FIELD = JSON_PARTS + 4;
export const MAX_FIELDS = 240;
export const TEXT_BYTES = 256;
/** The scheme, host and port to use where a log has none. Each is a text, with its "://" or ":". */
export const SITE_SCHEME = PART_OF_FIELD + MAX_FIELDS;
export const SITE_HOST = SITE_SCHEME + TEXT_BYTES;
export const SITE_PORT = SITE_HOST + TEXT_BYTES;
/** For each part, the list of the member names that lead to it. */
export const JSON_PATHS = SITE_PORT + TEXT_BYTES;
export const RECORD_END = JSON_PATHS + PARTS * TEXT_BYTES;

/** The parameters to drop, each a struct of these fields. The list ends with an empty name. */
export const PARAMS = RECORD_END;
export const PARAM_BYTES = 32;
export const MAX_PARAMS = 255;
/** What may follow the name, and what the value must be: each is one of the kinds below. */
export const PARAM_SUFFIX = 0;
export const PARAM_DIGITS = 1;
export const PARAM_MIN = 2;
export const PARAM_MAX = 3;
export const PARAM_NAME = 4;
export const NOTHING = 0;
export const LETTERS = 1;
export const HEX = 2;
export const ALPHANUMERIC = 3;
export const ANYTHING = 4;

/**
 * A table that rules out most parameters quickly. Its index is five bits from each of the first three bytes of a name.
 * An entry is 0 if no rule acts on such names, or else `MAY_BE_DROPPED` or `DECLINED`.
 */
export const NAMES = PARAMS + PARAM_BYTES * (MAX_PARAMS + 1);
export const NAMES_BYTES = 1 << 15;
export const MAY_BE_DROPPED = 1;
export const DECLINED = 2;

/** The secret of the hash: random bytes, which are drawn anew for each table of keys. */
export const HASH_KEY = NAMES + NAMES_BYTES;
export const HASH_KEY_BYTES = 1024;
/** 64 bytes of ones and then 64 of zeros. The hash masks the bytes past the end of a key with them. */
export const KEY_MASK = HASH_KEY + HASH_KEY_BYTES + 64;
/** The state of each partition of the table of keys. A state of all zeros is an empty partition. */
export const PARTITION_STATES = KEY_MASK + 128;
export const PARTITION_STATE_BYTES = 64;

/**
 * A cache of the job's verdicts, so that the kernel can treat similar rows alike without asking again. Its index is a
 * row's flags plus `IS_KNOWN` and `IS_AMONG_FIRST`. An entry is 0 until the job has seen such a row, and then
 * `DROPPED`, or `COPIED` plus the span that was written.
 */
export const VERDICTS = PARTITION_STATES + 32 * PARTITION_STATE_BYTES;
export const IS_KNOWN = 4096;
export const IS_AMONG_FIRST = 8192;
export const VERDICTS_BYTES = 16_384;
export const DROPPED = 1;
export const COPIED = 2;

/**
 * The plan by which `writeLines` converts rows (src/lists/output/plan.ts). Each of its two delimiters is a byte, or
 * `WHOLE_LINE` or `JSON_VALUES`.
 */
export const INPUT_DELIMITER = VERDICTS + VERDICTS_BYTES;
export const OUTPUT_DELIMITER = INPUT_DELIMITER + 1;
export const WHOLE_LINE = 0;
export const JSON_VALUES = 1;
/** Holds the address at which the plan's steps end. Each step is one of the actions below, and then a text. */
export const PLAN_END = INPUT_DELIMITER + 4;
export const STEPS = PLAN_END + 4;
export const STEPS_BYTES = 16_384;
export const EXPECT_TEXT = 0;
export const WRITE_TEXT = 1;
export const WRITE_CELL = 2;
export const SKIP_CELL = 3;
export const WRITE_KEY = 4;
export const COPY_RECORD = 5;

/** The tables end before this address. The memory from here on is allocated to blocks and keys. */
export const HEAP = 131_072;
