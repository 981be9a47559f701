import { expect, test } from '@jest/globals';
import * as dk from 'deckle';
import { expectFailure } from '../support/failures.js';

const of = (dtype, ...values) => dk.tensor(values, { dtype });

test.each([
  ['add', of('uint8', 250), 10, 'uint8', [4]],
  ['add', of('uint8', 250), 300, 'float64', [550]],
  ['add', of('uint8', 250), of('int8', 10), 'int16', [260]],
  ['add', of('uint32', 2e9), 3e9, 'uint32', [5e9 - 2 ** 32]],
  ['multiply', of('float32', 2, 3), [true, false], 'float32', [2, 0]],
  ['multiply', [true, true], [true, false], 'bool', [true, false]],
  ['maximum', [false, false], [true, false], 'bool', [true, false]],
  ['maximum', of('uint64', 2n ** 63n), 1, 'uint64', [2n ** 63n]],
  ['minimum', [new Date(1), new Date(9)], new Date(5), 'timestamp', [new Date(1), new Date(5)]],
  ['divide', of('int32', 1, 1), of('int32', 2, 0), 'float64', [0.5, Infinity]],
  ['floorDiv', of('int32', -7, 7, -(2 ** 31)), [2, -2, -1], 'int32', [-4, -4, -(2 ** 31)]],
  ['floorMod', of('int64', -7n, 7n, -(2n ** 63n)), [2, -2, -1], 'int64', [1n, -1n, 0n]],
  ['floorMod', [-7.5, 7.5, 1], [2, -2, 0], 'float64', [0.5, -0.5, NaN]],
  ['floorDiv', of('int32', null, 4, 4), of('int32', 0, null, 2), 'int32', [null, null, 2]],
  ['pow', of('int64', 3n, -2n, 0n), [39, 3, 0], 'int64', [3n ** 39n, -8n, 1n]],
  ['add', of('float32', 1), null, 'float32', [null]],
  ['less', of('int64', -1n, 2n ** 62n), of('uint64', 0n, 2n ** 62n + 1n), 'bool', [true, true]],
  ['less', of('int64', 2n ** 63n - 1n), 2 ** 63, 'bool', [true]],
  ['equal', of('uint64', 2n ** 64n - 1n), 2 ** 64, 'bool', [false]],
  ['greater', of('uint8', 0, 255), -1, 'bool', [true, true]],
  ['less', ['\uffff', '\u{10000}', '', null], '\u{10000}', 'bool', [true, false, true, null]],
  ['greater', [new Date(1), new Date(9)], new Date(5), 'bool', [false, true]],
])('%s promotes and computes, case %#', (name, x, y, dtype, values) => {
  const result = dk[name](x, y);
  expect([result.dtype, result.toPyval()]).toEqual([dtype, values]);
});

test('round takes a half to the even number', () => {
  expect(dk.round([0.5, 1.5, 2.5, -0.5, -2.5]).toPyval()).toEqual([0, 2, 2, -0, -2]);
});

test('clipByValue keeps NaN, nulls and the dtype', () => {
  const clipped = of('float32', -5, NaN, null, 0.5, 5).clipByValue(0, 1);
  expect([clipped.dtype, clipped.toPyval()]).toEqual(['float32', [0, NaN, null, 0.5, 1]]);
});

test('logicalAnd and logicalOr take any number of arguments', () => {
  expect(dk.logicalAnd([true, true, null], true, [true, false, true]).toPyval()).toEqual([
    true,
    false,
    null,
  ]);
  expect(dk.logicalOr([false, false], false, [true, false]).logicalNot().toPyval()).toEqual([
    false,
    true,
  ]);
});

test('where gives the positions of true values in ragged rows', () => {
  const positions = dk.where(dk.fromPyval([[false, true], [], null, [true, null, true]]));
  expect([positions.dtype, positions.toPyval()]).toEqual([
    'int32',
    [
      [0, 1],
      [3, 0],
      [3, 2],
    ],
  ]);
});

test('where chooses records, nulls and values of mixed kinds', () => {
  const records = dk.fromPyval([{ a: [1] }, { a: [2, 3] }]);
  expect(dk.where([true, null], records, dk.fromPyval({ a: [] })).toPyval()).toEqual([
    { a: [1] },
    { a: [] },
  ]);
  expect(dk.where([false, true], [1, 2], null).toPyval()).toEqual([null, 2]);
  const mixed = dk.fromPyval([1, 'a']);
  expect(dk.where([false, true], mixed, 0).toPyval()).toEqual([0, 'a']);
  expect(dk.where([false, true], ['x', 'y'], mixed).toPyval()).toEqual([1, 'y']);
});

test.each([
  [() => of('int32', 1, 2).floorMod([1, 0]), /floorMod: integer division by zero at \[1\]/],
  [() => of('int32', 2).pow(-1), /pow: the exponent is negative/],
  [() => dk.add(true, true), /both bools/],
  [() => dk.add(['a'], 1), /x must hold numbers/],
  [() => dk.less(['a'], 1), /do not mix/],
  [() => dk.logicalAnd([true], [1]), /argument 1 must hold bools/],
  [() => dk.clipByValue([1], 2, 1), /min is above max/],
  [() => dk.where([true], 1), /y is missing/],
])('input that makes no sense is refused, case %#', (call, message) => {
  expectFailure(call, 'INVALID_ARGUMENT', message);
});
