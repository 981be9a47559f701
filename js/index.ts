/// <reference lib="esnext.disposable" preserve="true" />

/** Tensors for real, uneven data: dense, ragged and structured. */

import './internals.js';
import './methods.js';

export { DeckleError, type ErrorCode } from './core/errors.js';
export type { Shape } from './core/column.js';
export type { DType, TypedArray } from './core/dtype.js';
export type { Spec, TensorSpec } from './values/spec.js';

export type { ToPyvalOptions } from './tensors/base.js';
export type {
  AnyTensor,
  AxesShorthand,
  AxisName,
  Integers,
  KeptAxis,
  Like,
  Path,
  ReducedAxes,
  Scalar,
  TensorLike,
} from './tensors/types.js';
export type { AxisSpec, Label, LabeledAxis } from './labeled/axis.js';
export * from './labeled/index.js';
export { LabeledTensor } from './labeled/tensor.js';
export { RaggedTensor } from './tensors/ragged.js';
export { StructuredTensor } from './tensors/structured.js';
export { Tensor } from './tensors/tensor.js';
export { type ShapeLike, TensorShape } from './tensors/tensor-shape.js';

export * from './ops/checks/shapes.js';
export * from './ops/create.js';
export * from './ops/json.js';
export { keep, memory, type MemoryInfo, tidy } from './ops/memory.js';
export * from './ops/values.js';
export * from './ops/reduce.js';
export * from './ops/softmax.js';
export * from './ops/matmul.js';
export * from './ops/order.js';
export * from './ops/group.js';
export * from './ops/elementwise.js';
export * from './ops/narrow.js';
export * from './ops/padding.js';
export type { PartitionOptions, ToTensorOptions } from './ops/rows.js';
export type { FromTensorOptions, FromValueRowidsOptions } from './tensors/ragged.js';
export type { FromFieldsOptions } from './tensors/structured.js';
export type { Update, Updates } from './tensors/updates.js';
export * from './ops/structure/arrange.js';
export * from './ops/structure/join.js';
export * from './ops/structure/make.js';
export * from './ops/structure/pick.js';
export * from './ops/structure/split.js';
export * from './ops/crop.js';
export * from './ops/random.js';
export * from './ops/checks/values.js';
export { type MappedNest, mapStructure, type Nest } from './decode/nest.js';
export type { AbortSignalLike, Embedding } from './decode/run.js';
export type { TensorArrayHandle, TensorArrayOptions } from './array/options.js';
export { TensorArray } from './array/tensor-array.js';
export * from './decode/beam.js';
export * from './decode/beam-tree.js';
export * from './decode/dynamic-decode.js';
export * from './decode/embedding-helpers.js';
export * from './decode/training-helpers.js';
export type {
  Awaitable,
  Helper,
  HelperNext,
  HelperStart,
  NextInputsArguments,
  SampleArguments,
} from './decode/helper.js';
export * from './transfer/index.js';
