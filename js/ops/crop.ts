// Crops of any kind of tensor. A `null` in `size` keeps that axis whole.

import { op } from '../core/op.js';
import { count, flag, listOf, orNull, readOptions } from '../core/options.js';
import { engineOp } from '../engine/call.js';
import type { Like, OpenIntegers, Tensor, TensorLike } from '../tensors/types.js';
import { tensorArgument, valuesArgument } from './arguments.js';
import { fillArgument, partialShape } from './fill.js';
import type { SeedOptions } from './random.js';
import { withSeed } from './seed.js';

/** Options of `crop`. */
export interface CropOptions {
  /** How many leading axes count items, each with its own window. `size` is then an item's. */
  batchDims?: number;
}

/** Options of `centerCrop`. */
export interface CenterCropOptions {
  /** Pads an axis or a ragged row that is shorter than `size`, so the result always has it. */
  pad?: boolean;
  /** What the padding holds: by default 0, `''`, or null for records. */
  padValue?: TensorLike;
}

/** Options of `randomCrop`. */
export interface RandomCropOptions extends SeedOptions, CropOptions, CenterCropOptions {}

const randomCropOp = /* @__PURE__ */ engineOp('randomCrop');
const offsetsOp = /* @__PURE__ */ engineOp('randomCropOffsets');
const cropOp = /* @__PURE__ */ engineOp('crop');
const centerCropOp = /* @__PURE__ */ engineOp('centerCrop');

const readSize = (size: unknown): (number | null)[] => listOf(orNull(count), size, 'size');
const readBatchDims = (batchDims: unknown): number => count(batchDims ?? 0, 'batchDims');

/**
 * A window of `size` at a random place: with a seed, the one that TensorFlow's
 * `stateless_random_crop` cuts. Each row of a ragged axis gets its own window, and a shorter row is
 * kept whole. Padding goes at the end.
 *
 * @example
 * dk.randomCrop(dk.zeros([8, 32, 32, 3]), [24, 24, null], { batchDims: 1 }).shape; // [8, 24, 24, 3]
 */
export const randomCrop = op(
  'randomCrop',
  <T extends TensorLike>(x: T, size: OpenIntegers, options?: RandomCropOptions): Like<T> => {
    const { seed, pad, padValue, batchDims } = readOptions(options, [
      'seed',
      'pad',
      'padValue',
      'batchDims',
    ]);
    const column = tensorArgument(x);
    const window = [readSize(size), readBatchDims(batchDims), flag(pad, 'pad')];
    const filler = fillArgument(padValue, column);
    return withSeed(seed, (words) => randomCropOp(column, ...window, filler, words));
  },
);

/** The offsets that `randomCrop` would use on a tensor of `shape`: one row for each batch item. */
export const randomCropOffsets = op(
  'randomCropOffsets',
  (shape: OpenIntegers, size: OpenIntegers, options?: SeedOptions & CropOptions): Tensor => {
    const { seed, batchDims } = readOptions(options, ['seed', 'batchDims']);
    const given = [partialShape(shape, 'shape'), readSize(size), readBatchDims(batchDims)];
    return withSeed(seed, (words) => offsetsOp(...given, words));
  },
);

/**
 * The window of `size` at `offsets`, as `randomCropOffsets` gives them. They may have been drawn
 * for a tensor with more or fewer whole axes at the end. A ragged row gives what it has.
 */
export const crop = op(
  'crop',
  <T extends TensorLike>(
    x: T,
    offsets: TensorLike,
    size: OpenIntegers,
    options?: CropOptions,
  ): Like<T> => {
    const batchDims = readBatchDims(readOptions(options, ['batchDims']).batchDims);
    return cropOp(tensorArgument(x), valuesArgument(offsets, 'offsets'), readSize(size), batchDims);
  },
);

/**
 * The window of `size` at offset `floor(dim / 2) - floor(size / 2)`. It pads on both sides.
 *
 * @example
 * dk.centerCrop([1, 2, 3, 4, 5], [3]).toPyval(); // [2, 3, 4]
 */
export const centerCrop = op(
  'centerCrop',
  <T extends TensorLike>(x: T, size: OpenIntegers, options?: CenterCropOptions): Like<T> => {
    const { pad, padValue } = readOptions(options, ['pad', 'padValue']);
    const column = tensorArgument(x);
    return centerCropOp(column, readSize(size), flag(pad, 'pad'), fillArgument(padValue, column));
  },
);
