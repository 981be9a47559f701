// `labeled`, and how each op treats the names of a labeled tensor.

import { rankOf, shapeOf } from '../core/column.js';
import { describe, describeShape } from '../core/describe.js';
import { fail, guard, invalid } from '../core/errors.js';
import { columnOf, wrap } from '../core/handle.js';
import { interceptOps, op } from '../core/op.js';
import { scoped } from '../core/scope.js';
import { type Combining, defineMethods, type Declared, type Following } from '../methods.js';
import { positionalArgument } from '../ops/arguments.js';
import * as shapeChecks from '../ops/checks/shapes.js';
import * as valueChecks from '../ops/checks/values.js';
import * as elementwiseOps from '../ops/elementwise.js';
import { keep } from '../ops/memory.js';
import { argsort, median, quantile, sort } from '../ops/order.js';
import * as reductionOps from '../ops/reduce.js';
import * as softmaxes from '../ops/softmax.js';
import { onesLike, transpose, zerosLike } from '../ops/structure/arrange.js';
import { gather } from '../ops/structure/pick.js';
import { cast, fillNull, isNull } from '../ops/values.js';
import type { Integers, TensorLike } from '../tensors/types.js';
import { type AxisSpec, checkUniqueNames, type Label, readAxis } from './axis.js';
import * as lifts from './lift.js';
import { type Body, isLabeled, type Lift } from './lift.js';
import { rename, select, transposing } from './select.js';
import { axesOf, LabeledTensor, withAxes } from './tensor.js';

/** What `sel` takes for one axis: a label, a list of labels, or an inclusive range. */
export type LabelSelection = Label | readonly Label[] | Integers | { from?: Label; to?: Label };

const { globalNorm: _takesMany, argMax, argMin, cumsum, ...reductions } = reductionOps;
const { where, ...elementwise } = elementwiseOps;
const { assertRank, assertRankAtLeast, checkShape } = shapeChecks;
const sameAxes = { cast, fillNull, zerosLike, onesLike };

const following = {
  ...reductions,
  ...softmaxes,
  ...sameAxes,
  ...{ argMax, argMin, cumsum, median, quantile, sort, argsort, transpose, isNull, checkShape },
};
const declared = { ...valueChecks, assertRank, assertRankAtLeast };

declare module './tensor.js' {
  interface LabeledTensor
    extends Following<typeof following>, Combining<typeof elementwise>, Declared<typeof declared> {
    /** Picks by one label, a list of labels or a range, along each axis that is named. */
    sel(selection: Readonly<Record<string, LabelSelection>>): LabeledTensor;
    /** The same values, with one axis renamed. */
    renameAxis(from: string, to: string): LabeledTensor;
    /** `x` where this condition is true, and `y` elsewhere. */
    where(x: TensorLike, y: TensorLike): LabeledTensor;
    /** Exempts this tensor from every `tidy`. */
    keep(): this;
    /** Yields the rows, without the first axis. */
    [Symbol.iterator](): IterableIterator<LabeledTensor>;
  }
}

const LIFTS = new Map<string, Lift>();

function lift(ops: object, how: Lift): void {
  for (const name of Object.keys(ops)) LIFTS.set(name, how);
}

lift({ ...reductions, median }, lifts.reducing(1));
lift({ quantile }, lifts.reducing(2));
lift({ argMax, argMin }, lifts.removingAxis);
lift({ cumsum, isNull, ...softmaxes }, lifts.alongAxis);
lift({ sort, argsort }, lifts.reorderingAxis);
lift({ transpose }, transposing);
lift(sameAxes, lifts.sameAxes);
lift(elementwise, lifts.elementwise);
lift({ where }, (body, args) => (args.length > 1 ? lifts.elementwise : lifts.unnamed)(body, args));
lift(valueChecks, lifts.checked);
lift({ allEqual: true }, lifts.comparing);

function runOp(name: string, body: (...args: never[]) => unknown, args: never[]): unknown {
  const how = args.some(isLabeled) ? LIFTS.get(name) : undefined;
  return how ? scoped(() => how(body as Body, args)) : body(...args);
}

function requireLabeled(x: unknown): LabeledTensor {
  return isLabeled(x) ? x : invalid(`expected a LabeledTensor, not ${describe(x)}`);
}

/**
 * Picks from a labeled tensor by label. One label drops its axis; a list keeps its own order, and a
 * range, either end of which may be left out, keeps the axis's order.
 */
export const sel = op(
  'sel',
  (x: LabeledTensor, selection: Readonly<Record<string, LabelSelection>>): LabeledTensor =>
    scoped(() => select(requireLabeled(x), selection)),
);

/** A labeled tensor with one axis renamed. */
export const renameAxis = op(
  'renameAxis',
  (x: LabeledTensor, from: string, to: string): LabeledTensor =>
    rename(requireLabeled(x), from, to),
);

/**
 * Names the axes of a tensor, and labels the places along any of them. No values are copied.
 *
 * @example
 * const x = dk.labeled([[1, 2], [3, 4]], ['time', { name: 'channel', labels: ['r', 'g'] }]);
 * x.reduceSum('time').sel({ channel: 'g' }).item(); // 6
 */
export const labeled = op('labeled', (x: TensorLike, axes: readonly AxisSpec[]): LabeledTensor => {
  const column = positionalArgument(x);
  const shape = shapeOf(column);
  if (!Array.isArray(axes)) invalid(`axes must be an array, not ${describe(axes)}`);
  if (axes.length !== rankOf(column)) {
    fail(
      'SHAPE_MISMATCH',
      `${axes.length} axes are named, but the shape is ${describeShape(shape)}`,
    );
  }
  const named = shape.map((size, axis) => readAxis(axes[axis], `axes[${axis}]`, size));
  checkUniqueNames(named);
  // Programs that label nothing never pay for the look at each op's arguments.
  interceptOps(runOp);
  return new LabeledTensor(column, named);
});

defineMethods(LabeledTensor.prototype, {
  ...following,
  ...elementwise,
  ...declared,
  ...{ where, keep, sel, renameAxis },
});

Object.defineProperty(LabeledTensor.prototype, Symbol.iterator, {
  *value(this: LabeledTensor) {
    const rows = this.shape[0] ?? guard('iterator', () => invalid('a scalar has no rows'));
    const rowAt = (row: number): LabeledTensor =>
      scoped(() => withAxes(gather(wrap(columnOf(this)), row), axesOf(this).slice(1)));
    for (let row = 0; row < rows; row++) yield guard('iterator', () => rowAt(row));
  },
});
