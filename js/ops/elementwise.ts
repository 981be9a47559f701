// Ops on each value. Their operands broadcast and promote, and nulls propagate.

import { op } from '../core/op.js';
import { engineOp } from '../engine/call.js';
import type { Like, Tensor, TensorLike } from '../tensors/types.js';
import { withVariantsOf } from '../values/alike.js';
import { markIfPlain, operand, tensorArgument, valuesArgument } from './arguments.js';

// In the order of the enums in cpp/kernels/elementwise/elementwise.h.
const ARITHMETIC = [
  'add',
  'subtract',
  'multiply',
  'divide',
  'floorDiv',
  'floorMod',
  'pow',
  'minimum',
  'maximum',
] as const;
const COMPARISONS = ['equal', 'notEqual', 'less', 'lessEqual', 'greater', 'greaterEqual'] as const;
const UNARY = [
  'negative',
  'abs',
  'square',
  'floor',
  'ceil',
  'round',
  'sqrt',
  'exp',
  'log',
  'isNan',
  'isInf',
  'isFinite',
  'logicalNot',
] as const;

const arithmeticOp = /* @__PURE__ */ engineOp('arithmetic');
const compareOp = /* @__PURE__ */ engineOp('compare');
const unaryOp = /* @__PURE__ */ engineOp('unary');
const clipOp = /* @__PURE__ */ engineOp('clipByValue');
const logicalOp = /* @__PURE__ */ engineOp('logical');
const chooseOp = /* @__PURE__ */ engineOp('choose');
const positionsOp = /* @__PURE__ */ engineOp('positionsOfTrue');

function binaryFamily<Name extends string>(names: readonly Name[], run: typeof arithmeticOp) {
  return (name: Name) => {
    const code = names.indexOf(name);
    return op(name, <X extends TensorLike, Y extends TensorLike>(x: X, y: Y): Like<X | Y> =>
      run(code, operand(x, 'x'), operand(y, 'y')),
    );
  };
}

const arithmetic = binaryFamily(ARITHMETIC, arithmeticOp);
const comparison = binaryFamily(COMPARISONS, compareOp);

function unary(name: (typeof UNARY)[number]) {
  const code = UNARY.indexOf(name);
  return op(name, <T extends TensorLike>(x: T): Like<T> => unaryOp(code, valuesArgument(x)));
}

function variadic(name: 'logicalAnd' | 'logicalOr') {
  return op(name, <T extends TensorLike[]>(...operands: T): Like<T[number]> =>
    logicalOp(
      name === 'logicalOr',
      operands.map((x, i) => valuesArgument(x, `argument ${i}`)),
    ),
  );
}

/** `x + y`. Integers wrap. */
export const add = arithmetic('add');

/**
 * `x - y`. Integers wrap.
 *
 * @example
 * dk.subtract([[1, 2, 3], [5]], [[1], [5]]).toPyval(); // [[0, 1, 2], [0]]
 */
export const subtract = arithmetic('subtract');

/** `x * y`. Integers wrap, and two bools give a bool. */
export const multiply = arithmetic('multiply');

/** `x / y`. Integers give `float64`. */
export const divide = arithmetic('divide');

/** `x / y`, rounded down. An integer divisor of 0 throws. */
export const floorDiv = arithmetic('floorDiv');

/** What `floorDiv` leaves over, with the sign of `y`. An integer divisor of 0 throws. */
export const floorMod = arithmetic('floorMod');

/** `x` to the power `y`. For integers, a negative exponent throws. */
export const pow = arithmetic('pow');

/** The lesser of two numbers or timestamps, or NaN if either is. */
export const minimum = arithmetic('minimum');

/** The greater of two numbers or timestamps, or NaN if either is. */
export const maximum = arithmetic('maximum');

/** Whether `x` equals `y`. NaN equals nothing. */
export const equal = comparison('equal');

/** Whether `x` differs from `y`. NaN differs from everything. */
export const notEqual = comparison('notEqual');

/** `x < y`. Strings compare by code point. */
export const less = comparison('less');

/** `x <= y`. Strings compare by code point. */
export const lessEqual = comparison('lessEqual');

/** `x > y`. Strings compare by code point. */
export const greater = comparison('greater');

/** `x >= y`. Strings compare by code point. */
export const greaterEqual = comparison('greaterEqual');

/** `-x`. Integers wrap. */
export const negative = unary('negative');

/** The magnitude. The lowest value of a signed integer dtype stays as it is. */
export const abs = unary('abs');

/** `x * x`. Integers wrap. */
export const square = unary('square');

/** Rounds down. */
export const floor = unary('floor');

/** Rounds up. */
export const ceil = unary('ceil');

/** Rounds to the nearest whole number, and a half to the even one. */
export const round = unary('round');

/** The square root. Integers give `float64`. */
export const sqrt = unary('sqrt');

/** e to the power `x`. Integers give `float64`. */
export const exp = unary('exp');

/** The natural logarithm. Integers give `float64`. */
export const log = unary('log');

/** Whether each value is NaN. */
export const isNan = unary('isNan');

/** Whether each value is `Infinity` or `-Infinity`. */
export const isInf = unary('isInf');

/** Whether each value is neither NaN nor infinite. */
export const isFinite = unary('isFinite');

/** The opposite of each bool. */
export const logicalNot = unary('logicalNot');

/** Whether all of the arguments, which hold bools, are true. */
export const logicalAnd = variadic('logicalAnd');

/** Whether any of the arguments, which hold bools, is true. */
export const logicalOr = variadic('logicalOr');

/** Limits each value to the range from `min` to `max`. NaN stays, and a `min` above `max` throws. */
export const clipByValue = op(
  'clipByValue',
  <X extends TensorLike, Min extends TensorLike, Max extends TensorLike>(
    x: X,
    min: Min,
    max: Max,
  ): Like<X | Min | Max> => clipOp(operand(x, 'x'), operand(min, 'min'), operand(max, 'max')),
);

/** The two forms of `where`. */
interface Where {
  /** The position of each true or nonzero value, as `int32` of shape `[n, rank]`. */
  (condition: TensorLike): Tensor;
  /** `x` where the condition is true, and `y` elsewhere. All three broadcast. */
  <C extends TensorLike, X extends TensorLike, Y extends TensorLike>(
    condition: C,
    x: X,
    y: Y,
  ): Like<C | X | Y>;
}

/**
 * Chooses between `x` and `y`, which may hold values of any type or records. With only a
 * condition, gives the positions at which it is true. A null condition is false.
 *
 * @example
 * dk.where([true, false], [1, 2], 0).toPyval(); // [1, 0]
 */
export const where: Where = op('where', (condition: TensorLike, x?: TensorLike, y?: TensorLike) => {
  const flags = valuesArgument(condition, 'condition');
  if (x === undefined && y === undefined) return positionsOp(flags);
  const [a, b] = [tensorArgument(x, 'x'), tensorArgument(y, 'y')];
  return chooseOp(
    flags,
    markIfPlain(x, withVariantsOf(a, b)),
    markIfPlain(y, withVariantsOf(b, a)),
  );
});
