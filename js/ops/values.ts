// Ops on the type of the values, and on nulls.

import { elementOf, withElement } from '../core/column.js';
import { checkDType, type DType, dtypeCode } from '../core/dtype.js';
import { wrap } from '../core/handle.js';
import { op } from '../core/op.js';
import { integer, optional, readAxisOptions } from '../core/options.js';
import { engineOp } from '../engine/call.js';
import type { Like, Result, TensorLike } from '../tensors/types.js';
import { fillerLike, variantsOf } from '../values/alike.js';
import { stringsOf } from '../values/variant.js';
import { tensorArgument, valuesArgument } from './arguments.js';

/** Options of an op that takes only an axis. The axis may stand in place of the object. */
export interface AxisOptions {
  /** The axis to work along. A negative one counts from the end. */
  axis?: number;
}

const castOp = /* @__PURE__ */ engineOp('cast');
const isNullOp = /* @__PURE__ */ engineOp('isNull');
const fillNullOp = /* @__PURE__ */ engineOp('fillNull');

/**
 * Changes the dtype. Floats truncate toward zero and saturate, with NaN as 0, and integers wrap.
 * Any scalars, of mixed kinds too, can become strings or variants.
 *
 * @example
 * dk.cast([1.9, -1.9, 300], 'int8').toPyval(); // [1, -1, 127]
 */
export const cast = op('cast', <T extends TensorLike>(x: T, dtype: DType): Like<T> => {
  const target = checkDType(dtype);
  if (target !== 'string' && target !== 'variant') {
    return castOp(valuesArgument(x), dtypeCode(target));
  }
  const column = tensorArgument(x);
  const element = elementOf(column);
  if (element.type === target || element.type === 'null') return castOp(column, dtypeCode(target));
  const isText = target === 'string';
  return wrap(isText ? stringsOf(column) : withElement(column, variantsOf(element))) as Result;
});

/**
 * Whether each entry along `axis`, the innermost by default, is null.
 *
 * @example
 * dk.isNull([1, null, 3]).toPyval(); // [false, true, false]
 */
export const isNull = op(
  'isNull',
  <T extends TensorLike>(x: T, options?: AxisOptions | number): Like<T> => {
    const { axis } = readAxisOptions(options, ['axis']);
    return isNullOp(tensorArgument(x), optional(integer, axis, 'axis'));
  },
);

/**
 * Replaces nulls. A scalar replaces null values, `[]` replaces null lists, and for records an
 * object gives the fields to fill.
 *
 * @example
 * dk.fillNull([1, null, 3], 0).toPyval(); // [1, 0, 3]
 */
export const fillNull = op('fillNull', <T extends TensorLike>(x: T, value: TensorLike): Like<T> => {
  const column = tensorArgument(x);
  return fillNullOp(column, fillerLike(tensorArgument(value, 'value'), column));
});
