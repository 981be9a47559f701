import { Column, shapeOf } from '../core/column.js';
import { guard } from '../core/errors.js';
import { columnOf, wrap } from '../core/handle.js';
import { engineOp } from '../engine/call.js';
import { tensorArgument } from '../ops/arguments.js';
import { TensorBase } from './base.js';
import type { AnyTensor, Integers, Tensor, TensorLike } from './types.js';

const fromRowSplits = /* @__PURE__ */ engineOp('fromRowSplits');
const rowSplits = /* @__PURE__ */ engineOp('rowSplits');

function raggedRankOf(column: Column): number {
  return Math.max(1, shapeOf(column).lastIndexOf(null));
}

/** The tensor whose rows are the entries below `axis`. */
function entriesBelow(column: Column, axis: number): AnyTensor {
  let entries = column.child!;
  for (let depth = 0; depth < axis; depth++) entries = entries.child!;
  return wrap(Column.uniform(1, entries.count, entries));
}

/** A tensor with rows of different lengths. Make one with `ragged` or a `from` method. */
export class RaggedTensor extends TensorBase {
  /** Row `i` is `values[splits[i]]` up to `values[splits[i + 1]]`. */
  static fromRowSplits(values: TensorLike, splits: Integers): AnyTensor {
    return guard('fromRowSplits', () =>
      fromRowSplits(tensorArgument(values, 'values'), tensorArgument(splits, 'rowSplits')),
    );
  }

  /** The last ragged axis. */
  get raggedRank(): number {
    return guard('raggedRank', () => raggedRankOf(columnOf(this)));
  }

  /** The rows, joined end to end. No values are copied. */
  get values(): AnyTensor {
    return guard('values', () => entriesBelow(columnOf(this), 1));
  }

  /** The dense tensor under every ragged axis. No values are copied. */
  get flatValues(): Tensor {
    return guard('flatValues', () => entriesBelow(columnOf(this), this.raggedRank));
  }

  /** Where each row starts in `values`, and where the last one ends. */
  get rowSplits(): Tensor {
    return guard('rowSplits', () => rowSplits(this, 1));
  }

  /** The row splits of each axis, from 1 to `raggedRank`. */
  get nestedRowSplits(): Tensor[] {
    return guard('nestedRowSplits', () =>
      Array.from({ length: raggedRankOf(columnOf(this)) }, (_, axis) => rowSplits(this, axis + 1)),
    );
  }

  /** @internal */
  protected title(): string {
    return 'RaggedTensor';
  }
}
