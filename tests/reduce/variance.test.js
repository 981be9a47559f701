// A variance starts from an estimate of the mean, which these values are made to mislead.

import * as dk from 'deckle';
import { seededRandom } from '../support/seeded.js';
import { REFERENCE } from './reference.js';

const TYPES = { float32: Float32Array, float64: Float64Array, int32: Int32Array };
const LENGTHS = [3, 16, 17, 200, 4096, 20_000];
const COPIES = 20;

const random = seededRandom(5);
const SERIES = {
  'a small spread far from zero': () => 8e6 + Math.floor(random() * 4),
  'a trend': (i) => i * 7,
  'an outlier in the first place': (i) => (i === 0 ? 1e7 : Math.floor(random() * 3)),
  'an outlier in the middle': (i, length) => (i === length >> 1 ? -1e7 : 3),
  'spikes at every sampled place': (i, length) => (i % (length >> 5) === 0 ? 5e6 : 1),
  'one value that differs by the least step': (i) => 2 ** 23 + (i === 2),
  'the ends of the int32 range': (i) => (i % 3 ? 2 ** 31 - 128 : -(2 ** 31)),
};

/** The variances of `values` as a row among rows, as a column among columns, and alone. */
function variancesOf(values) {
  const rows = dk.stack(Array(COPIES).fill(values));
  const results = [rows.reduceVariance(1), rows.transpose().reduceVariance(0)];
  return [...results.flatMap((result) => result.toPyval()), dk.reduceVariance(values).item()];
}

describe.each(Object.entries(TYPES))('%s', (dtype, Type) => {
  test.each(Object.entries(SERIES))('%s keeps its digits', (_, valueAt) => {
    for (const length of LENGTHS) {
      const values = Type.from({ length }, (_, i) => valueAt(i, length));
      const median = values.toSorted()[length >> 1];
      const exact = REFERENCE.reduceVariance(Array.from(values, (value) => value - median));
      const worst = Math.max(...variancesOf(values).map((got) => Math.abs(got - exact)));
      expect(worst).toBeLessThanOrEqual(exact * (dtype === 'float32' ? 2e-6 : 2e-12));
    }
  });
});

test.each([
  ['float32', 0.1],
  ['float32', 3e38],
  ['float64', 0.1],
  ['float64', 1e200],
  ['int32', 2 ** 31 - 1],
])('%s values that are all %d have a variance of exactly 0', (dtype, value) => {
  for (const length of LENGTHS) {
    expect(new Set(variancesOf(new TYPES[dtype](length).fill(value)))).toEqual(new Set([0]));
  }
});

test.each(['float32', 'float64'])('one %s that is not finite makes the variance NaN', (dtype) => {
  for (const length of LENGTHS) {
    for (const special of [NaN, Infinity, -Infinity]) {
      for (const place of [0, 1, length >> 1]) {
        const values = new TYPES[dtype](length).fill(2).fill(special, place, place + 1);
        expect(new Set(variancesOf(values))).toEqual(new Set([NaN]));
      }
    }
  }
});

test('a variance beyond float64 is Infinity', () => {
  for (const length of LENGTHS) {
    const values = Float64Array.from({ length }, (_, i) => (i % 2 ? 1e200 : -3e200));
    expect(new Set(variancesOf(values))).toEqual(new Set([Infinity]));
  }
});
