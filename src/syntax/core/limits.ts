/** The default for `maxLength`: room for a 10 MB `data:` URL. */
export const MAX_LENGTH = 16 * 1024 * 1024;

/** The longest host that goes through IDNA. Punycode is quadratic, and DNS allows only 253 characters. */
export const MAX_IDN_LENGTH = 2048;

/** How many problems are reported for one input. */
export const MAX_PROBLEMS = 100;

/** Shortcuts decline longer input, because their regexes keep backtracking state for each repeated group. */
export const MAX_SHORTCUT_LENGTH = 8192;
