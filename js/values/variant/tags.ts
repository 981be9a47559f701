// The first byte of a variant. ../variant.ts describes the format.

export const NULL = 0;
export const FALSE = 1;
export const TRUE = 2;
export const NUMBER = 3;
export const BIGINT = 4;
export const DATE = 5;
export const STRING = 6;
export const LIST = 7;
export const RECORD = 8;

/** A tag and a uint32. */
export const HEADER_BYTES = 5;

/** Values inside one variant. More might not fit JavaScript's heap when they are read back. */
export const MAX_VARIANT_VALUES = 2 ** 25;
