import { expect, test } from '@jest/globals';
import * as dk from 'deckle';
import fc from 'fast-check';
import { expectFailure } from '../support/failures.js';
import { listsOf, quantile, RUNS } from './reference.js';

// Whole numbers and sixty-fourths, so that every way of interpolating is exact.
const NUMBERS = fc.oneof(fc.integer({ min: -1000, max: 1000 }), fc.nat(2));
const FRACTIONS = fc.array(fc.nat(64).map((n) => n / 64));

test('quantiles of ragged rows, and of all values, agree with sorting', () => {
  const batches = fc.array(listsOf(NUMBERS), { minLength: 1, maxLength: 4 });
  const dtypes = fc.constantFrom('int16', 'float32', 'float64');
  const property = fc.property(batches, FRACTIONS, dtypes, (rows, qs, dtype) => {
    const x = dk.ragged(rows, { dtype });
    expect(x.quantile(qs, 1).toPyval()).toEqual(qs.map((q) => rows.map((row) => quantile(row, q))));
    expect(x.median().item()).toBe(quantile(rows.flat(), 0.5));
    expect(x.median().dtype).toBe(dtype === 'int16' ? 'float64' : dtype);
  });
  fc.assert(property, { ...RUNS, numRuns: 150 });
});

test('any set of dense axes reduces', () => {
  const shape = [2, 3, 4, 5];
  const strides = [60, 20, 5, 1];
  const values = Array.from({ length: 120 }, (_, i) => (i * i * 31) % 101);
  const property = fc.property(fc.subarray([0, 1, 2, 3]), (axis) => {
    const groups = new Map();
    values.forEach((value, i) => {
      const place = shape.map((size, a) =>
        axis.includes(a) ? 0 : Math.floor(i / strides[a]) % size,
      );
      groups.set(`${place}`, [...(groups.get(`${place}`) ?? []), value]);
    });
    const result = dk.tensor(values, { shape }).quantile([0.25], { axis, keepDims: true });
    expect(result.shape).toEqual([1, ...shape.map((size, a) => (axis.includes(a) ? 1 : size))]);
    expect([...result.data()]).toEqual([...groups.values()].map((group) => quantile(group, 0.25)));
  });
  fc.assert(property, RUNS);
});

test.each([
  [[1, Infinity], 0, 1],
  [[1, Infinity], 0.5, Infinity],
  [[-Infinity, 1], 0.75, -Infinity],
  [[Infinity, Infinity], 0.5, Infinity],
  [[-Infinity, Infinity], 0.5, NaN],
  [[-1.5e308, 1.5e308], 0.5, 0],
  [[1, NaN, 3], 0, NaN],
  [[], 0.5, NaN],
])('the quantile of %p at %p is %p', (values, q, expected) => {
  expect(dk.quantile(values, q).item()).toBe(expected);
});

test('skipNaN skips NaN, and a null list gives null', () => {
  const x = dk.fromPyval([[1, NaN, 3], null, [NaN]]);
  expect(x.median({ axis: 1, skipNaN: true }).toPyval()).toEqual([2, null, NaN]);
});

test('a bad q or dtype throws', () => {
  expectFailure(() => dk.quantile([1], 50), 'OUT_OF_RANGE', /q must be from 0 to 1, not 50/);
  expectFailure(() => dk.quantile([1], [0, NaN]), 'INVALID_ARGUMENT', /q\[1\]/);
  expectFailure(() => dk.median(['a']), 'INVALID_ARGUMENT', /^median: x must hold numbers/);
});
