/**
 * The most bytes in one record. It exceeds the limit for an identifier, so that a long URL makes only its row invalid.
 */
export const MAX_RECORD_BYTES = 64 * 1024 * 1024;

/** How deep JSON and XML may nest. */
export const MAX_DEPTH = 512;
