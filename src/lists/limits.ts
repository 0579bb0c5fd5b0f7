/** The most bytes in one record. A row somewhat over the limit for an identifier is passed on as invalid. */
export const MAX_RECORD_BYTES = 64 * 1024 * 1024;

/** How deep JSON and XML may nest. */
export const MAX_DEPTH = 512;
