// Past one of these, a call throws LIMIT_EXCEEDED. cpp/core/limits.h holds the same figures.

/** Lists and records inside each other. */
export const MAX_DEPTH = 256;

/** Dimensions of one tensor. */
export const MAX_RANK = 64;

/** Fields of one record. */
export const MAX_FIELDS = 65_536;

/** Fields and list levels of one value, in all. */
export const MAX_PLACES = 2 ** 20;

/** Entries at any one level of a tensor. */
export const MAX_ENTRIES = 2 ** 31 - 2;

/** Bytes of one buffer: the values of one field, or its text. */
export const MAX_BUFFER_BYTES = 2 ** 31 - 1024;
