// The ops of cpp/ops/array/, and the others that a TensorArray is made of.

import { engineOp } from '../engine/call.js';
import type { Tensor } from '../tensors/tensor.js';

// In the order of `Joining` in cpp/ops/array/array.h.
export const STACK = 0;
export const CONCAT = 1;
export const AS_RAGGED = 2;

/** Sizes with -1 for an unknown one, or `null` for an unknown rank. */
export type ElementShape = readonly number[] | null;

export const fitElements = /* @__PURE__ */ engineOp<ElementShape>('fitElements');
export const zeroElement = /* @__PURE__ */ engineOp<Tensor>('zeroElement');
export const joinElements = /* @__PURE__ */ engineOp('joinElements');
export const unstackRows = /* @__PURE__ */ engineOp<Tensor[]>('unstack');
export const splitRows = /* @__PURE__ */ engineOp<Tensor[]>('splitBySizes');
