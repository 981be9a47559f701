// The words that cross the boundary. bindings/reader.cpp and writer.cpp are the other half.
//
//   message  table position, block count, value..., table of (pointer, bytes)
//   reply    SUCCESS, value | error code, length, characters | OUT_OF_MEMORY's code, bytes
//   value    tag, then an integer, a float64, a length and values, or a column
//   column   kind | flags | type, count, buffers (valid, splits, data), then by kind a size and
//            a child, or a number of fields and (name, column) for each
//   buffer   block index, bytes, offset | INLINE, bytes, words | NEW_BLOCK, pointer, size, bytes,
//            offset (replies only; the block joins the table)

import type { Column, Plain } from '../core/column.js';
import type { Handle } from '../core/handle.js';

export const NONE = 0;
export const INTEGER = 1;
export const REAL = 2;
export const LIST = 3;
export const COLUMN = 4;
export const BOOLEAN = 5;

export const KIND_MASK = 3;
export const HAS_VALID = 4;
export const IS_PLAIN = 8;
export const TYPE_SHIFT = 4;

export const INLINE = -1;
export const NEW_BLOCK = -2;
export const SUCCESS = -1;

/** A string is a field's name, and arrives as a `FieldName`. */
export type Argument =
  Column | Plain | Handle | number | boolean | string | null | undefined | readonly Argument[];

/** One float64 and its two words. */
export const realWords = /* @__PURE__ */ new Int32Array(2);
export const real = /* @__PURE__ */ new Float64Array(realWords.buffer);
