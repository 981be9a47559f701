import * as dk from 'deckle';
import fc from 'fast-check';
import { seededRandom } from '../support/seeded.js';
import { firstDifference, reduceNested, REFERENCE } from './reference.js';

const NAMES = Object.keys(REFERENCE);

function axisSets(rank) {
  const axes = Array.from({ length: rank }, (_, axis) => axis);
  return Array.from({ length: 2 ** rank }, (_, bits) => axes.filter((axis) => (bits >> axis) & 1));
}

function expectAgreement(x, name, axis, tolerance, value = x.toPyval({ int64: 'number' })) {
  const got = dk[name](x, { axis }).toPyval({ int64: 'number' });
  const want = reduceNested(value, x.rank, axis, REFERENCE[name]);
  expect([name, axis, firstDifference(got, want, tolerance)]).toEqual([name, axis, null]);
}

describe('dense reductions agree with plain loops over every set of axes', () => {
  const shapes = [
    [1301, 3],
    [2500, 2],
    [3, 2500],
    [1100, 4],
    [37, 2100],
    [700, 17],
    [2, 300, 5],
    [3, 2, 5, 2, 7],
    [1, 1200, 1],
  ];
  const cases = ['float32', 'float64', 'int32', 'uint8', 'int16', 'int64'].flatMap((dtype) =>
    shapes.map((shape) => [dtype, shape]),
  );

  test.each(cases)('%s of shape %j', (dtype, shape) => {
    const random = seededRandom(shape[0]);
    const length = shape.reduce((a, b) => a * b);
    const values = Float64Array.from({ length }, () => Math.floor(random() * 50));
    const x = dk.tensor(values, { dtype, shape });
    const nested = x.toPyval({ int64: 'number' });
    const names = length > 10_000 ? ['reduceSum', 'reduceMax', 'reduceVariance'] : NAMES;
    for (const axis of axisSets(shape.length).slice(1)) {
      for (const name of names) {
        expectAgreement(x, name, axis, dtype === 'float32' ? 1e-5 : 1e-11, nested);
      }
    }
    for (let axis = 0; axis < shape.length; axis++) {
      const firstOf = (fold) => (row) => row.indexOf(fold(row));
      const wanted = (fold) => reduceNested(nested, shape.length, [axis], firstOf(fold));
      expect(firstDifference(x.argMax(axis).toPyval(), wanted(REFERENCE.reduceMax), 0)).toBeNull();
      expect(firstDifference(x.argMin(axis).toPyval(), wanted(REFERENCE.reduceMin), 0)).toBeNull();
    }
  });
});

test('ragged reductions with null values and null lists agree with plain loops', () => {
  const sometimesNull = (arbitrary) => fc.option(arbitrary, { freq: 6 });
  const nested = (depth) =>
    depth === 0
      ? fc.integer({ min: -9, max: 9 })
      : fc.array(sometimesNull(nested(depth - 1)), { maxLength: depth === 1 ? 20 : 4 });
  const tensors = fc
    .integer({ min: 1, max: 4 })
    .chain(nested)
    .map((value) => dk.fromPyval(value));
  const property = fc.property(tensors, fc.constantFrom(...NAMES), (x, name) => {
    for (const axis of axisSets(x.rank)) expectAgreement(x, name, axis, 1e-11);
  });
  fc.assert(property, { seed: 2, numRuns: 400 });
});
