// Makes each function whose first argument is one tensor a method too, from the same definition.

import { elementOf, hasRaggedAxis, RECORD } from './core/column.js';
import { guard } from './core/errors.js';
import { setTensorMaker } from './core/handle.js';
import { gatherTree } from './decode/beam-tree.js';
import { engineOp } from './engine/call.js';
import { assertRank, assertRankAtLeast, checkShape } from './ops/checks/shapes.js';
import * as valueChecks from './ops/checks/values.js';
import * as elementwise from './ops/elementwise.js';
import { matMul } from './ops/matmul.js';
import { centerCrop, crop, randomCrop } from './ops/crop.js';
import { groupBy } from './ops/group.js';
import { keep } from './ops/memory.js';
import { argsort, median, quantile, sort, type TopK, topK, type TopKOptions } from './ops/order.js';
import { narrow } from './ops/narrow.js';
import { padBatch, unpad } from './ops/padding.js';
import { randomCategorical, randomShuffle } from './ops/random.js';
import * as reductions from './ops/reduce.js';
import * as softmaxes from './ops/softmax.js';
import * as arrangements from './ops/structure/arrange.js';
import * as picks from './ops/structure/pick.js';
import * as splits from './ops/structure/split.js';
import * as rowMethods from './ops/rows.js';
import { cast, fillNull, isNull } from './ops/values.js';
import { TensorBase } from './tensors/base.js';
import { RaggedTensor } from './tensors/ragged.js';
import { StructuredTensor } from './tensors/structured.js';
import { Tensor } from './tensors/tensor.js';
import type { Like, TensorLike } from './tensors/types.js';

type ArgumentsAfterFirst<F> = F extends (x: never, ...rest: infer A) => unknown ? A : never;
type ResultOf<F> = F extends (...args: never[]) => infer R ? R : never;

/** Methods whose result is of the kind of the tensor that they are called on. */
export type Following<Ops> = {
  [K in keyof Ops]: <Self>(this: Self, ...args: ArgumentsAfterFirst<Ops[K]>) => Like<Self>;
};

/** Methods whose result follows all of their operands. */
export type Combining<Ops> = {
  [K in keyof Ops]: <Self, Others extends ArgumentsAfterFirst<Ops[K]>>(
    this: Self,
    ...others: Others
  ) => Like<Self | Others[number]>;
};

/** Methods whose result is what the function declares. */
export type Declared<Ops> = {
  [K in keyof Ops]: (...args: ArgumentsAfterFirst<Ops[K]>) => ResultOf<Ops[K]>;
};

const { globalNorm: _takesMany, ...reductionsOfOne } = reductions;

const { where, ...ofEachValue } = elementwise;
const combining = { ...ofEachValue, ...picks };
const following = {
  ...reductionsOfOne,
  ...softmaxes,
  ...arrangements,
  cast,
  checkShape,
  fillNull,
  isNull,
  sort,
  argsort,
  quantile,
  median,
  randomCrop,
  crop,
  centerCrop,
  randomShuffle,
};
const declared = {
  ...valueChecks,
  ...splits,
  randomCategorical,
  matMul,
  ...rowMethods,
  assertRank,
  assertRankAtLeast,
  narrow,
  padBatch,
  unpad,
  groupBy,
  gatherTree,
};

declare module './tensors/base.js' {
  interface TensorBase
    extends Following<typeof following>, Combining<typeof combining>, Declared<typeof declared> {
    /** The `k` greatest entries of each row, best first, and where they were. */
    topK<Self>(this: Self, k: number, options?: TopKOptions): TopK<Like<Self>>;
    /** The positions at which this condition is true. */
    where(): Tensor;
    /** `x` where this condition is true, and `y` elsewhere. */
    where<Self, X extends TensorLike, Y extends TensorLike>(
      this: Self,
      x: X,
      y: Y,
    ): Like<Self | X | Y>;
    /** Exempts this tensor from every `tidy`. */
    keep(): this;
    /** Yields the rows. */
    [Symbol.iterator](): IterableIterator<Like<this>>;
  }
}

function define(prototype: object, name: PropertyKey, method: unknown): void {
  Object.defineProperty(prototype, name, { value: method, writable: true, configurable: true });
}

/** Gives a class each function as a method, whose object is the first argument. */
export function defineMethods(prototype: object, functions: Record<string, unknown>): void {
  for (const [name, fn] of Object.entries(functions)) {
    define(prototype, name, function (this: object, ...rest: unknown[]) {
      return (fn as (...args: unknown[]) => unknown)(this, ...rest);
    });
  }
}

defineMethods(TensorBase.prototype, { ...following, ...combining, ...declared, where, topK, keep });

// The kind of a tensor can depend on its data, so the wrong kind must fail with a reason.
for (const { prototype } of [RaggedTensor, StructuredTensor]) {
  for (const [name, member] of Object.entries(Object.getOwnPropertyDescriptors(prototype))) {
    if (name !== 'constructor' && name !== 'title') {
      Object.defineProperty(TensorBase.prototype, name, member);
    }
  }
}

const rowAt = engineOp('rowAt');

define(TensorBase.prototype, Symbol.iterator, function* (this: TensorBase) {
  const rows = this.nrows();
  for (let row = 0; row < rows; row++) yield guard('iterator', () => rowAt(this, row));
});

setTensorMaker((column) => {
  if (elementOf(column).kind === RECORD) return new StructuredTensor(column);
  return hasRaggedAxis(column) ? new RaggedTensor(column) : new Tensor(column);
});
