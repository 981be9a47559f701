// How the type of a result follows the kind of its arguments.

import type { TypedArray } from '../core/dtype.js';
import type { TensorBase } from './base.js';
import type { RaggedTensor } from './ragged.js';
import type { StructuredTensor } from './structured.js';
import type { Tensor } from './tensor.js';
import type { TensorShape } from './tensor-shape.js';

export type { RaggedTensor, StructuredTensor, Tensor };

/**
 * A tensor whose kind depends on its data. It has the members of all three kinds, so calls chain
 * without casts; `instanceof` tells which it is.
 */
export type AnyTensor = Tensor & RaggedTensor & StructuredTensor;

/** One value of a tensor. */
export type Scalar = number | bigint | boolean | string | Date | null;

/** A tensor, or a plain value that stands for one. */
export type TensorLike = TensorBase | Scalar | TypedArray | readonly unknown[] | object;

/** The result for arguments `T`: a `Tensor` if all are dense, and otherwise any kind. */
export type Like<T> = [Extract<T, RaggedTensor | StructuredTensor>] extends [never]
  ? Tensor
  : AnyTensor;

/** A list of whole numbers: a shape, axes, indices or lengths. */
export type Integers = readonly number[] | TypedArray | Tensor | TensorShape;

/** One key, or the keys that lead to a field. It passes through lists. */
export type Path = string | readonly string[];
