import * as dk from 'deckle';
import { expectFailure } from '../support/failures.js';

const INTEGERS = ['int8', 'uint8', 'int16', 'uint16', 'int32', 'uint32', 'int64', 'uint64'];
const bitsOf = (dtype) => Number(dtype.match(/\d+/)[0]);
const wrapTo = (dtype, n) => BigInt[dtype[0] === 'u' ? 'asUintN' : 'asIntN'](bitsOf(dtype), n);
const asBigints = (x) => x.toPyval().map(BigInt);

describe.each(INTEGERS)('cast to %s', (dtype) => {
  const highest = dtype[0] === 'u' ? wrapTo(dtype, -1n) : 2n ** BigInt(bitsOf(dtype) - 1) - 1n;
  const lowest = wrapTo(dtype, highest + 1n);

  test.each(['float32', 'float64'])('from %s truncates and saturates', (from) => {
    const x = dk.tensor([NaN, 1.9, -0.9, 1e30, -1e30, Infinity, -Infinity], { dtype: from });
    expect(asBigints(x.cast(dtype))).toEqual([0n, 1n, 0n, highest, lowest, highest, lowest]);
  });

  test.each(INTEGERS)('from %s wraps', (from) => {
    const values = Array.from({ length: 601 }, (_, i) => wrapTo(from, (-3n) ** BigInt(i % 47)));
    const x = dk.tensor(values, { dtype: from });
    expect(asBigints(x.cast(dtype))).toEqual(values.map((value) => wrapTo(dtype, value)));
    expect(x.cast('float64').toPyval()).toEqual(values.map(Number));
  });
});

test('isNull looks at the innermost axis, or at the lists of another', () => {
  const x = dk.fromPyval([[1, null], null, []]);
  expect(x.isNull().toPyval()).toEqual([[false, true], null, []]);
  expect(x.isNull({ axis: 0 }).toPyval()).toEqual([false, true, false]);
  expect(x.rowLengths().toPyval()).toEqual([2, null, 0]);
});

test.each([
  [[[1, null], null], 0, [[1, 0], null]],
  [[[1, null], null], [], [[1, null], []]],
  [
    [[1, 2], null],
    [0, 0],
    [
      [1, 2],
      [0, 0],
    ],
  ],
  [['a', null], '?', ['a', '?']],
  [[null, null], [], [[], []]],
  [['a', 1, null], false, ['a', 1, false]],
  [
    [{ a: 1, b: 'x' }, null],
    { a: 0 },
    [
      { a: 1, b: 'x' },
      { a: 0, b: null },
    ],
  ],
  [[{ a: 1 }, { a: 'x' }, {}], { a: 0 }, [{ a: 1 }, { a: 'x' }, { a: 0 }]],
])('fillNull of %j with %j', (value, fill, filled) => {
  expect(dk.fromPyval(value).fillNull(fill).toPyval()).toEqual(filled);
});

test.each([
  [[-16, 4, 2], /rowSplits\[0\] is -16/],
  [[0, 3, 2], /rowSplits\[2\] is 2/],
  [[0, 1], /rowSplits\[1\] is 1, but must end at the 2 rows/],
  [[0, 1.5, 2], /rowSplits\[1\] is 1.5/],
])('row splits %j are refused, with the position', (splits, message) => {
  expectFailure(() => dk.RaggedTensor.fromRowSplits([1, 2], splits), 'INVALID_ARGUMENT', message);
});

test('iteration yields the rows of every kind', () => {
  for (const value of [
    [1, 2],
    [[1], null, []],
    [{ a: ['x'] }, null, { a: null }],
  ]) {
    expect(Array.from(dk.fromPyval(value), (row) => row.toPyval())).toEqual(value);
  }
});

test('a missing field is named, with the nearest one', () => {
  const x = dk.fromPyval([{ user: { name: 'a' } }]);
  expectFailure(() => x.fieldValue('user', 'nam'), 'INVALID_ARGUMENT', /"nam" in user.*"name"/);
});

test('padding keeps the dtype, and any values can become variants', () => {
  const x = dk.tensor([1], { dtype: 'int32' });
  expectFailure(() => x.pad([[1, 0]], { constantValues: 0.5 }), 'INVALID_ARGUMENT', /int32 cannot/);
  const joined = dk.concat([x.cast('variant'), ['a']], 0);
  expect([joined.dtype, joined.toPyval()]).toEqual(['variant', [1, 'a']]);
  expect(joined.pad([[0, 1]]).toPyval()).toEqual([1, 'a', null]);
});
