// Whole sequences, for those who run the steps of a beam search themselves.

import { op } from '../core/op.js';
import { integer } from '../core/options.js';
import { engineOp } from '../engine/call.js';
import { valuesArgument } from '../ops/arguments.js';
import type { Tensor, TensorLike } from '../tensors/types.js';

const gatherTreeOp = /* @__PURE__ */ engineOp<Tensor>('gatherTree');

/**
 * Follows each beam back through its parents, as TensorFlow Addons' `gather_tree` does. `stepIds`,
 * `parentIds` and the `int32` result are `[time, batch, beam]`, and a parent is a beam of its own
 * batch row. Row `b` is followed back from time `maxLengths[b] - 1`. All that lies past that time,
 * or past a beam's first `endToken`, is `endToken`.
 */
export const gatherTree = op(
  'gatherTree',
  (stepIds: TensorLike, parentIds: TensorLike, maxLengths: TensorLike, endToken: number): Tensor =>
    gatherTreeOp(
      valuesArgument(stepIds, 'stepIds'),
      valuesArgument(parentIds, 'parentIds'),
      valuesArgument(maxLengths, 'maxLengths'),
      integer(endToken, 'endToken'),
    ),
);
