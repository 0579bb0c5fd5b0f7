// What UTS #46 needs to know of a code point, a bit each. The table stores their sums.

// Bidi_Class, in the groups that RFC 5893 §2 tells apart. R includes AL; NEUTRAL is ES, CS, ET, ON and BN.
export const L = 1;
export const R = 2;
export const AN = 4;
export const EN = 8;
export const NEUTRAL = 16;
export const NSM = 32;
export const SPACE = 64;

export const MARK = 128;
export const VIRAMA = 256;

// Joining_Type. A dual-joining letter has the first two.
export const JOINS_NEXT = 512;
export const JOINS_PREVIOUS = 1024;
export const TRANSPARENT = 2048;

/** No mark, and yet it may compose with what stands before it (NFC_Quick_Check is Maybe). */
export const COMPOSES = 16384;

export const DISALLOWED = 4096;
/** Mapped or ignored. */
export const MAPPED = 8192;

/** What nearly every mapping is. The table lists the others, and those of code points that a runtime may not know. */
export const folded = (character: string): string => character.normalize("NFKC").toLowerCase().normalize("NFKC");
