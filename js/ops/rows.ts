// Methods on the rows of any kind of tensor. The package does not export them as functions.

import type { Shape } from '../core/column.js';
import { invalid } from '../core/errors.js';
import { op } from '../core/op.js';
import { integer, isGiven, optional, readAxisOptions, readOptions } from '../core/options.js';
import { engineOp } from '../engine/call.js';
import type { AnyTensor, Integers, Tensor, TensorLike } from '../tensors/types.js';
import { tensorArgument } from './arguments.js';
import { fillArgument, partialShape } from './fill.js';
import type { AxisOptions } from './values.js';

/** Options of `toTensor`. */
export interface ToTensorOptions {
  /** What fills the gaps: a scalar or an inner tensor. It is 0, `''` or a null record by default. */
  defaultValue?: TensorLike;
  /** The shape to pad and crop to. `null` stands for the longest list of that axis. */
  shape?: Readonly<Shape> | Integers;
}

/** How `partitionOuterDimension` divides the rows. Give exactly one. */
export interface PartitionOptions {
  /** Where each new row starts, and where the last one ends. */
  rowSplits?: Integers;
  /** The length of each new row. */
  rowLengths?: Integers;
}

const rowLengthsOp = /* @__PURE__ */ engineOp('rowLengths');
const valueRowidsOp = /* @__PURE__ */ engineOp('valueRowids');
const boundingShapeOp = /* @__PURE__ */ engineOp('boundingShape');
const mergeDimsOp = /* @__PURE__ */ engineOp('mergeDims');
const toTensorOp = /* @__PURE__ */ engineOp('toTensor');
const fromRowSplits = /* @__PURE__ */ engineOp('fromRowSplits');
const fromRowLengths = /* @__PURE__ */ engineOp('fromRowLengths');

/** The length of each list along `axis`, which is 1 by default. A null list has a null length. */
export const rowLengths = op(
  'rowLengths',
  (x: TensorLike, options?: AxisOptions | number): AnyTensor => {
    const { axis } = readAxisOptions(options, ['axis']);
    return rowLengthsOp(tensorArgument(x), integer(axis ?? 1, 'axis'));
  },
);

/** The row that each of `values` is in. */
export const valueRowids = op('valueRowids', (x: TensorLike): Tensor =>
  valueRowidsOp(tensorArgument(x)),
);

/** The length of the longest list of each axis. */
export const boundingShape = op('boundingShape', (x: TensorLike): Tensor =>
  boundingShapeOp(tensorArgument(x)),
);

/** Makes one axis of those from `outer` to `inner`. No values are copied. */
export const mergeDims = op('mergeDims', (x: TensorLike, outer: number, inner: number): AnyTensor =>
  mergeDimsOp(tensorArgument(x), integer(outer, 'outer'), integer(inner, 'inner')),
);

/** Pads, and crops to `shape`, so that no dimension is ragged. A null list pads as an empty one. */
export const toTensor = op('toTensor', (x: TensorLike, options?: ToTensorOptions): AnyTensor => {
  const { defaultValue, shape } = readOptions(options, ['defaultValue', 'shape']);
  const sizes = optional(partialShape, shape, 'shape');
  const column = tensorArgument(x);
  return toTensorOp(column, fillArgument(defaultValue, column), sizes);
});

/** Divides the rows into lists, which adds a ragged dimension. No values are copied. */
export const partitionOuterDimension = op(
  'partitionOuterDimension',
  (x: TensorLike, partition: PartitionOptions): AnyTensor => {
    const { rowSplits: splits, rowLengths: lengths } = readOptions(partition, [
      'rowSplits',
      'rowLengths',
    ]);
    if (isGiven(splits) === isGiven(lengths)) invalid('give one of rowSplits and rowLengths');
    const divide = isGiven(splits) ? fromRowSplits : fromRowLengths;
    return divide(tensorArgument(x), tensorArgument(splits ?? lengths));
  },
);
