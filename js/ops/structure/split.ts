// Ops that cut one tensor into several.

import { op } from '../../core/op.js';
import { count, integer, isList, listOf, plainOf, readAxisOptions } from '../../core/options.js';
import { engineOp } from '../../engine/call.js';
import type { AnyTensor, Integers, TensorLike } from '../../tensors/types.js';
import { tensorArgument } from '../arguments.js';
import type { AxisOptions } from '../values.js';

const splitEvenlyOp = /* @__PURE__ */ engineOp<AnyTensor[]>('splitEvenly');
const splitBySizesOp = /* @__PURE__ */ engineOp<AnyTensor[]>('splitBySizes');
const unstackOp = /* @__PURE__ */ engineOp<AnyTensor[]>('unstack');

function axisOrFirst(options: unknown): number {
  return integer(readAxisOptions(options, ['axis']).axis ?? 0, 'axis');
}

/**
 * Cuts an axis into a number of equal parts, or into parts of given sizes, one of which may be -1.
 *
 * @example
 * dk.split([1, 2, 3], [1, -1]).map((part) => part.toPyval()); // [[1], [2, 3]]
 */
export const split = op(
  'split',
  (x: TensorLike, countOrSizes: number | Integers, options?: AxisOptions | number): AnyTensor[] => {
    const parts = plainOf(countOrSizes);
    return isList(parts)
      ? splitBySizesOp(tensorArgument(x), listOf(integer, parts, 'sizes'), axisOrFirst(options))
      : splitEvenlyOp(tensorArgument(x), count(parts, 'count'), axisOrFirst(options));
  },
);

/** The tensors along an axis, the first by default. */
export const unstack = op('unstack', (x: TensorLike, options?: AxisOptions | number): AnyTensor[] =>
  unstackOp(tensorArgument(x), axisOrFirst(options)),
);
