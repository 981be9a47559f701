// Ops that rearrange one tensor, and give a tensor of the same kind.

import { dtypeCode } from '../../core/dtype.js';
import { MAX_ENTRIES } from '../../core/limits.js';
import { op } from '../../core/op.js';
import {
  axisList,
  count,
  integer,
  listOf,
  optional,
  orNull,
  readAxisOptions,
  readOptions,
} from '../../core/options.js';
import { engineOp } from '../../engine/call.js';
import type { Integers, Like, OpenIntegers, TensorLike } from '../../tensors/types.js';
import { tensorArgument, valuesArgument } from '../arguments.js';
import { fillArgument } from '../fill.js';
import type { AxisOptions } from '../values.js';
import type { DTypeOptions } from './make.js';

/** Options of `squeeze`. */
export interface SqueezeOptions {
  /** The axes to remove. By default, all that have size 1. */
  axis?: number | Integers;
}

/** Options of `transpose`. */
export interface TransposeOptions {
  /** The old axis that goes to each place: its number, or its name in a labeled tensor. */
  perm?: Integers | readonly string[];
}

/** Options of `stridedSlice`. */
export interface StridedSliceOptions {
  /** The step along each axis, 1 by default. A negative one goes backwards. */
  strides?: OpenIntegers;
}

/** Options of `pad`. */
export interface PadOptions {
  /** What the new entries hold. */
  constantValues?: TensorLike;
}

/** Options of `sequenceMask`. */
export interface SequenceMaskOptions {
  /** The length of each row. By default, the greatest of the lengths. */
  maxlen?: number;
}

const constantLikeOp = /* @__PURE__ */ engineOp('constantLike');
const reshapeOp = /* @__PURE__ */ engineOp('reshape');
const expandDimsOp = /* @__PURE__ */ engineOp('expandDims');
const squeezeOp = /* @__PURE__ */ engineOp('squeeze');
const transposeOp = /* @__PURE__ */ engineOp('transpose');
const sliceOp = /* @__PURE__ */ engineOp('slice');
const stridedSliceOp = /* @__PURE__ */ engineOp('stridedSlice');
const tileOp = /* @__PURE__ */ engineOp('tile');
const repeatOp = /* @__PURE__ */ engineOp('repeat');
const reverseOp = /* @__PURE__ */ engineOp('reverse');
const padOp = /* @__PURE__ */ engineOp('pad');
const sequenceMaskOp = /* @__PURE__ */ engineOp('sequenceMask');
const matrixDiagOp = /* @__PURE__ */ engineOp('matrixDiag');

const integers = (value: unknown, what: string): number[] => listOf(integer, value, what);
const counts = (value: unknown, what: string): number[] => listOf(count, value, what);

/** A bound of a Python slice, which may lie far outside the list. */
function sliceBound(value: unknown, what: string): number {
  const isFar = typeof value === 'number' && Math.abs(value) > MAX_ENTRIES;
  return integer(isFar ? Math.sign(value) * MAX_ENTRIES : value, what);
}

function constantLike(name: string, isOne: boolean) {
  return op(name, <T extends TensorLike>(x: T, options?: DTypeOptions): Like<T> => {
    const { dtype } = readOptions(options, ['dtype']);
    return constantLikeOp(tensorArgument(x), dtypeCode(dtype), isOne);
  });
}

/** Zeros in the shape of `x`, and in its dtype; `float32` for records. */
export const zerosLike = constantLike('zerosLike', false);

/** Ones in the shape of `x`, and in its dtype; `float32` for records. */
export const onesLike = constantLike('onesLike', true);

/**
 * The same values in another shape, with no copy. One size may be -1. A ragged axis stays, as
 * `null`, and the axes on each side of it are reshaped on their own.
 */
export const reshape = op('reshape', <T extends TensorLike>(x: T, shape: OpenIntegers): Like<T> =>
  reshapeOp(tensorArgument(x), listOf(orNull(integer), shape, 'shape')),
);

/** Adds an axis of size 1. */
export const expandDims = op('expandDims', <T extends TensorLike>(x: T, axis: number): Like<T> =>
  expandDimsOp(tensorArgument(x), integer(axis, 'axis')),
);

/** Removes the given axes of size 1, or all of them. */
export const squeeze = op(
  'squeeze',
  <T extends TensorLike>(x: T, options?: SqueezeOptions | number | Integers): Like<T> => {
    const { axis } = readAxisOptions(options, ['axis']);
    return squeezeOp(tensorArgument(x), optional(axisList, axis, 'axis'));
  },
);

/** Reorders the axes as `perm` says, or reverses them. A ragged axis cannot move. */
export const transpose = op(
  'transpose',
  <T extends TensorLike>(x: T, options?: TransposeOptions): Like<T> => {
    const { perm } = readOptions(options, ['perm']);
    return transposeOp(tensorArgument(x), optional(integers, perm, 'perm'));
  },
);

/**
 * A block of `size` from `begin`. A size of -1 is "to the end"; a ragged row gives what it has.
 *
 * @example
 * dk.slice([[1, 2, 3], [4]], [0, 1], [-1, 2]).toPyval(); // [[2, 3], []]
 */
export const slice = op(
  'slice',
  <T extends TensorLike>(x: T, begin: Integers, size: Integers): Like<T> =>
    sliceOp(tensorArgument(x), integers(begin, 'begin'), integers(size, 'size')),
);

/**
 * Python's slices, one for each of the first axes, with `null` for an open end.
 *
 * @example
 * dk.stridedSlice([[1, 2, 3], [4]], [0, -2], [null, null]).toPyval(); // [[2, 3], [4]]
 */
export const stridedSlice = op(
  'stridedSlice',
  <T extends TensorLike>(
    x: T,
    begin: OpenIntegers,
    end: OpenIntegers,
    options?: StridedSliceOptions,
  ): Like<T> => {
    const { strides } = readOptions(options, ['strides']);
    const bounds = (value: unknown, what: string) => listOf(orNull(sliceBound), value, what);
    return stridedSliceOp(
      tensorArgument(x),
      bounds(begin, 'begin'),
      bounds(end, 'end'),
      optional(bounds, strides, 'strides'),
    );
  },
);

/** Repeats the whole of each axis `multiples[axis]` times. */
export const tile = op('tile', <T extends TensorLike>(x: T, multiples: Integers): Like<T> =>
  tileOp(tensorArgument(x), counts(multiples, 'multiples')),
);

/**
 * Repeats each entry along an axis, or each value of the flattened tensor. `repeats` is one count,
 * or one for each entry.
 *
 * @example
 * dk.repeat(['a', 'b'], [2, 1]).toPyval(); // ['a', 'a', 'b']
 */
export const repeat = op(
  'repeat',
  <T extends TensorLike>(x: T, repeats: TensorLike, options?: AxisOptions | number): Like<T> => {
    const { axis } = readAxisOptions(options, ['axis']);
    const along = optional(integer, axis, 'axis');
    return repeatOp(tensorArgument(x), valuesArgument(repeats, 'repeats'), along);
  },
);

/** Reverses one axis or several. */
export const reverse = op(
  'reverse',
  <T extends TensorLike>(x: T, axis: number | Integers): Like<T> =>
    reverseOp(tensorArgument(x), axisList(axis, 'axis')),
);

/**
 * Adds `[before, after]` entries to each axis. They hold `constantValues`: by default 0, `''`, or
 * null for records and variants. A row added above a ragged axis is empty.
 *
 * @example
 * dk.pad([1, 2], [[1, 2]], { constantValues: 9 }).toPyval(); // [9, 1, 2, 9, 9]
 */
export const pad = op(
  'pad',
  <T extends TensorLike>(
    x: T,
    paddings: readonly Integers[] | Integers,
    options?: PadOptions,
  ): Like<T> => {
    const { constantValues } = readOptions(options, ['constantValues']);
    const column = tensorArgument(x);
    const value = fillArgument(constantValues, column);
    return padOp(column, listOf(counts, paddings, 'paddings'), value);
  },
);

/** For each length, a row of bools that is true up to it. Rows are `maxlen` long, or the longest. */
export const sequenceMask = op(
  'sequenceMask',
  <T extends TensorLike>(lengths: T, options?: SequenceMaskOptions): Like<T> => {
    const { maxlen } = readOptions(options, ['maxlen']);
    return sequenceMaskOp(valuesArgument(lengths, 'lengths'), optional(count, maxlen, 'maxlen'));
  },
);

/** Square matrices that have the last axis as their diagonal. */
export const matrixDiag = op('matrixDiag', <T extends TensorLike>(diagonal: T): Like<T> =>
  matrixDiagOp(tensorArgument(diagonal, 'diagonal')),
);
