/// <reference lib="esnext.disposable" preserve="true" />

/** Tensors for real, uneven data: dense, ragged and structured. */

import './internals.js';
import './methods.js';

// Errors and common types
export { DeckleError, type ErrorCode } from './core/errors.js';
export type { Shape } from './core/column.js';
export type { DType, TypedArray } from './core/dtype.js';
export type {
  AnyTensor,
  AxesShorthand,
  AxisName,
  Integers,
  KeptAxis,
  Like,
  OpenIntegers,
  Path,
  ReducedAxes,
  Scalar,
  TensorLike,
} from './tensors/types.js';

// Values in
export * from './ops/create.js';
export * from './ops/json.js';
export type { Spec, TensorSpec } from './values/spec.js';

// Tensors
export { Tensor } from './tensors/tensor.js';
export * from './tensors/ragged.js';
export * from './tensors/structured.js';
export type { ToPyvalOptions } from './tensors/base.js';
export type { Update, Updates } from './tensors/updates.js';
export type { PartitionOptions, ToTensorOptions } from './ops/rows.js';

// Dtypes and nulls
export * from './ops/values.js';
export * from './ops/narrow.js';

// Structure
export * from './ops/structure/arrange.js';
export * from './ops/structure/join.js';
export * from './ops/structure/make.js';
export * from './ops/structure/pick.js';
export * from './ops/structure/split.js';
export * from './ops/padding.js';

// Arithmetic and order
export * from './ops/reduce.js';
export * from './ops/elementwise.js';
export * from './ops/softmax.js';
export * from './ops/matmul.js';
export * from './ops/order.js';
export * from './ops/group.js';

// Checks
export * from './ops/checks/shapes.js';
export * from './ops/checks/values.js';
export { type ShapeLike, TensorShape } from './tensors/tensor-shape.js';

// Crops and random numbers
export * from './ops/crop.js';
export * from './ops/random.js';

// Tensor arrays
export { TensorArray } from './array/tensor-array.js';
export type { TensorArrayHandle, TensorArrayOptions } from './array/options.js';

// Labeled tensors
export * from './labeled/index.js';
export { LabeledTensor } from './labeled/tensor.js';
export type { AxisSpec, Label, LabeledAxis } from './labeled/axis.js';

// Decoding
export * from './decode/beam.js';
export * from './decode/beam-tree.js';
export * from './decode/dynamic-decode.js';
export * from './decode/embedding-helpers.js';
export * from './decode/training-helpers.js';
export { type MappedNest, mapStructure, type Nest } from './decode/nest.js';
export type { AbortSignalLike, Embedding } from './decode/run.js';
export type {
  Awaitable,
  Helper,
  HelperNext,
  HelperStart,
  NextInputsArguments,
  SampleArguments,
} from './decode/helper.js';

// Transfer and memory
export * from './transfer/index.js';
export * from './ops/memory.js';
