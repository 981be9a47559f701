// Ops that join several tensors into one.

import { describe } from '../../core/describe.js';
import { invalid } from '../../core/errors.js';
import { op } from '../../core/op.js';
import { integer, listOf, readAxisOptions } from '../../core/options.js';
import { engineOp } from '../../engine/call.js';
import type { Argument } from '../../engine/message.js';
import type { Like, TensorLike } from '../../tensors/types.js';
import { withSharedVariants } from '../../values/alike.js';
import { markIfPlain, tensorArgument } from '../arguments.js';
import type { AxisOptions } from '../values.js';

const concatOp = /* @__PURE__ */ engineOp('concat');
const stackOp = /* @__PURE__ */ engineOp('stack');

function valueList(values: unknown): Argument[] {
  if (!Array.isArray(values))
    invalid(`values must be an array of tensors, not ${describe(values)}`);
  const given = listOf((value) => value, values, 'values');
  const columns = withSharedVariants(
    given.map((value, i) => tensorArgument(value, `values[${i}]`)),
  );
  return columns.map((column, i) => markIfPlain(given[i], column));
}

/**
 * Joins tensors along an axis that they have. Dtypes promote, and records must have the same
 * fields. Along a ragged axis, each row is joined with its fellows.
 *
 * @example
 * dk.concat([dk.ragged([[1], [2, 3]]), [[8], [9]]], 1).toPyval(); // [[1, 8], [2, 3, 9]]
 */
export const concat = op(
  'concat',
  <T extends readonly TensorLike[]>(values: T, axis: number): Like<T[number]> =>
    concatOp(valueList(values), integer(axis, 'axis')),
);

/** Joins tensors of one shape along a new axis, the first by default. */
export const stack = op(
  'stack',
  <T extends readonly TensorLike[]>(values: T, options?: AxisOptions | number): Like<T[number]> => {
    const { axis } = readAxisOptions(options, ['axis']);
    return stackOp(valueList(values), integer(axis ?? 0, 'axis'));
  },
);
