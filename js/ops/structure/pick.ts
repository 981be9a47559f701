// Ops that pick entries by a second tensor, which has its say in the kind of the result.

import { op } from '../../core/op.js';
import { flag, integer, optional, readAxisOptions, readOptions } from '../../core/options.js';
import { engineOp } from '../../engine/call.js';
import type { Like, TensorLike } from '../../tensors/types.js';
import { tensorArgument, valuesArgument } from '../arguments.js';

/** Options of `gather`. The axis may stand in place of the object. */
export interface GatherOptions {
  /** The axis that the indices count along. By default, the first that is not a batch axis. */
  axis?: number;
  /** How many leading axes the tensor and the indices share, so that each row has its own. */
  batchDims?: number;
}

/** Options of `booleanMask`. */
export interface BooleanMaskOptions {
  /** Masks within each row of the mask's last axis, which becomes ragged. */
  keepRows?: boolean;
}

const gatherOp = /* @__PURE__ */ engineOp('gather');
const gatherNdOp = /* @__PURE__ */ engineOp('gatherNd');
const booleanMaskOp = /* @__PURE__ */ engineOp('booleanMask');

/**
 * The entries at `indices` along an axis. Indices may be ragged, and a null one gives null.
 *
 * @example
 * dk.gather([[1, 2, 3], [4]], [[2, 0], [0]], { batchDims: 1 }).toPyval(); // [[3, 1], [4]]
 */
export const gather = op(
  'gather',
  <T extends TensorLike, I extends TensorLike>(
    params: T,
    indices: I,
    options?: GatherOptions | number,
  ): Like<T | I> => {
    const { axis, batchDims } = readAxisOptions(options, ['axis', 'batchDims']);
    return gatherOp(
      tensorArgument(params, 'params'),
      valuesArgument(indices, 'indices'),
      optional(integer, axis, 'axis'),
      integer(batchDims ?? 0, 'batchDims'),
    );
  },
);

/**
 * The entries at the points whose coordinates lie along the last axis of `indices`.
 *
 * @example
 * dk.gatherNd([[1, 2], [3, 4]], [[1, 0], [0, 1]]).toPyval(); // [3, 2]
 */
export const gatherNd = op(
  'gatherNd',
  <T extends TensorLike, I extends TensorLike>(params: T, indices: I): Like<T | I> =>
    gatherNdOp(tensorArgument(params, 'params'), valuesArgument(indices, 'indices')),
);

/**
 * The entries at which `mask`, which covers the first axes, is true. They are joined into one
 * axis, unless `keepRows` is set or either tensor is ragged. A null in the mask is false.
 *
 * @example
 * const x = dk.ragged([[1, 2, 3], [4]]);
 * x.booleanMask(x.greater(2)).toPyval(); // [[3], [4]]
 */
export const booleanMask = op(
  'booleanMask',
  <T extends TensorLike, M extends TensorLike>(
    x: T,
    mask: M,
    options?: BooleanMaskOptions,
  ): Like<T | M> => {
    const { keepRows } = readOptions(options, ['keepRows']);
    return booleanMaskOp(
      tensorArgument(x),
      valuesArgument(mask, 'mask'),
      flag(keepRows, 'keepRows'),
    );
  },
);
