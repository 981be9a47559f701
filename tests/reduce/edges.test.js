import * as dk from 'deckle';
import { expectFailure } from '../support/failures.js';

const typed = (dtype, value) => dk.tensor(value, { dtype });
const filled = (value, length, shape) => dk.tensor(new Float32Array(length).fill(value), { shape });

describe.each(['float32', 'float64'])('%s', (dtype) => {
  test('a NaN or an infinity shows from any place of any length, along rows and columns', () => {
    const wrong = [];
    for (let length = 1; length <= 70; length++) {
      for (const special of [NaN, Infinity, -Infinity]) {
        const rows = Array.from({ length }, (_, place) =>
          Array.from({ length }, (_, i) => (i === place ? special : 1)),
        );
        const x = typed(dtype, rows);
        const [extreme, arg] = special < 0 ? ['reduceMin', 'argMin'] : ['reduceMax', 'argMax'];
        const names = Number.isNaN(special) ? ['reduceMin', 'reduceLogsumexp'] : [];
        for (const axis of [0, 1]) {
          for (const name of [extreme, 'reduceSum', 'reduceMean', ...names]) {
            const results = x[name](axis).toPyval();
            if (!results.every((v) => Object.is(v, special))) wrong.push([name, length, special]);
          }
          const places = x[arg](axis).toPyval();
          if (!places.every((place, i) => place === i)) wrong.push([arg, length, special]);
        }
      }
    }
    expect(wrong).toEqual([]);
  });

  test('a row of -Infinity has that for its max and logsumexp', () => {
    expect(typed(dtype, [-Infinity, -Infinity]).reduceMax().item()).toBe(-Infinity);
    expect(typed(dtype, [-Infinity]).reduceLogsumexp().item()).toBe(-Infinity);
    expect(typed(dtype, [-Infinity, 2]).reduceLogsumexp().item()).toBe(2);
  });

  test('equal values have a standard deviation of exactly 0', () => {
    const rows = Array.from({ length: 300 }, (_, i) => Array(i + 1).fill(0.214441));
    expect(new Set(dk.ragged(rows, { dtype }).reduceStd(1).toPyval())).toEqual(new Set([0]));
  });

  test('skipNaN passes over NaN as over nulls', () => {
    const x = dk.ragged([[NaN, 1, 3], [NaN], [null, -Infinity]], { dtype });
    const options = { axis: 1, skipNaN: true };
    expect(x.reduceMean(options).toPyval()).toEqual([2, NaN, -Infinity]);
    expect(x.reduceVariance(options).toPyval()).toEqual([1, NaN, NaN]);
    expect(x.argMax(options).toPyval()).toEqual([2, -1, 1]);
  });
});

describe('float32 accuracy', () => {
  test('a long sum does not drift', () => {
    expect(Math.abs(filled(1.23456, 62_500).reduceSum().item() - 77_160)).toBeLessThan(0.08);
  });

  test('a long mean over the first axis does not stall', () => {
    expect(filled(1, 4e7, [2e7, 2]).reduceMean(0).toPyval()).toEqual([1, 1]);
  });

  test.each([1e-25, 1, 1e19])('a standard deviation of %d is right', (scale) => {
    const values = Float32Array.from({ length: 4000 }, (_, i) => (i % 2 ? 3 : 1) * scale);
    const x = dk.tensor(values, { shape: [2000, 2] });
    expect(x.reduceStd().item() / scale).toBeCloseTo(1, 6);
    expect(x.reshape([40, 100]).reduceStd(1).reduceMax().item() / scale).toBeCloseTo(1, 6);
    expect(x.reduceStd(0).toPyval()).toEqual([0, 0]);
  });

  test('partial sums and squares do not overflow or vanish', () => {
    expect(filled(3e38, 100).reduceMean().item()).toBe(Math.fround(3e38));
    expect(typed('float32', [3e30, 4e30]).norm().item() / 5e30).toBeCloseTo(1, 6);
    expect(typed('float32', [3e-30, 4e-30]).reduceEuclideanNorm().item() / 5e-30).toBeCloseTo(1, 6);
  });
});

describe('integers', () => {
  test('pixels do not wrap and means do not truncate', () => {
    expect(typed('uint8', [200, 100]).reduceSum().item()).toBe(300);
    expect(dk.reduceMean(new Uint8Array(256)).item()).toBe(0);
    expect(dk.reduceSum(new Uint8Array(100_000).fill(255)).item()).toBe(25_500_000);
    expect(typed('int32', [1, 2]).reduceMean().item()).toBe(1.5);
    expect(typed('int32', [2147483647, 2147483647]).reduceMean().item()).toBe(2147483647);
  });

  test('a 32-bit sum that does not fit throws, and a wider dtype holds it', () => {
    const x = typed('int32', [2147483647, 1]);
    expectFailure(() => x.reduceSum(), 'OUT_OF_RANGE', /reduceSum.*2147483648.*dtype/);
    expectFailure(() => x.cumsum(), 'OUT_OF_RANGE', /cumsum/);
    expectFailure(() => typed('uint32', [2 ** 32 - 1, 1]).reduceSum(), 'OUT_OF_RANGE');
    expectFailure(() => dk.reduceSum([200, 100], { dtype: 'uint8' }), 'OUT_OF_RANGE', /300/);
    expect(x.reduceSum({ dtype: 'int64' }).item()).toBe(2147483648n);
  });

  test.each([
    ['int8', -128, 127],
    ['uint16', 0, 65535],
    ['uint32', 0, 2 ** 32 - 1],
    ['int64', -(2n ** 63n), 2n ** 63n - 1n],
    ['uint64', 0n, 2n ** 64n - 1n],
  ])('an empty %s row has the ends of the range for max and min', (dtype, lowest, highest) => {
    const x = dk.ragged([[], [lowest, highest]], { dtype });
    expect(x.reduceMax(1).toPyval()).toEqual([lowest, highest]);
    expect(x.reduceMin(1).toPyval()).toEqual([highest, lowest]);
  });
});

describe('ragged rows', () => {
  test('an infinity in one row does not reach the running sums of the next', () => {
    const x = dk.ragged([
      [3, 1],
      [1, Infinity],
      [9, 2],
    ]);
    expect(x.cumsum(1).toPyval()[2]).toEqual([9, 11]);
  });

  test('running sums go down the first axis too, and pass over nulls', () => {
    const x = dk.fromPyval([[1, 2], [null], [3, 4]]);
    expect(x.cumsum(0).toPyval()).toEqual([[1, 2], [null], [4, 6]]);
  });

  test('an empty row stays empty under a reduced axis', () => {
    const x = dk.ragged([
      [[1, 2], [], [4]],
      [[0, 5], [], [2]],
    ]);
    expect(x.reduceMin(0).toPyval()).toEqual([[0, 2], [], [2]]);
  });

  test('a mean over all axes is not a mean of means', () => {
    expect(
      dk
        .ragged([[0, 1], [3]])
        .reduceMean()
        .item(),
    ).toBe(4 / 3);
  });

  test('a null list reduces to null, even where the result is a list', () => {
    const x = dk.fromPyval([[[1, 2]], null, []], { spec: { dtype: 'int32', shape: [3, null, 2] } });
    expect(x.reduceSum(1).toPyval()).toEqual([[1, 2], null, [0, 0]]);
  });
});

test('timestamps have a least and a greatest, but no sum', () => {
  const x = dk.tensor([new Date(5), new Date(4)]);
  expect(x.reduceMin().item()).toEqual(new Date(4));
  expectFailure(() => x.reduceSum(), 'INVALID_ARGUMENT', /timestamps/);
});

test('matrix norms take two axes', () => {
  const x = dk.tensor([
    [1, -2],
    [3, 4],
  ]);
  expect(x.norm({ axis: [0, 1], ord: 1 }).item()).toBe(6);
  expect(x.norm({ axis: [0, 1], ord: Infinity }).item()).toBe(7);
  expect(x.norm({ axis: [0, 1], ord: 'fro' }).item()).toBe(Math.sqrt(30));
});

test('bad arguments are named, and the next call works', () => {
  const x = dk.tensor([[1, 2]]);
  expectFailure(() => x.reduceSum(2), 'OUT_OF_RANGE', /reduceSum: axis is 2/);
  expectFailure(() => x.reduceSum(0.5), 'INVALID_ARGUMENT', /whole number, not 0.5/);
  expectFailure(() => x.reduceSum({ keepdims: true }), 'INVALID_ARGUMENT', /mean "keepDims"/);
  expectFailure(() => x.reduceSum(1, true), 'INVALID_ARGUMENT', /options go in one object/);
  expectFailure(() => x.argMax(), 'INVALID_ARGUMENT', /axis is required/);
  expectFailure(() => dk.reduceSum([1, 'a']), 'INVALID_ARGUMENT', /\[0\].*\[1\]/);
  expect(x.reduceSum().item()).toBe(3);
});

test.each(['uint8', 'int16'])('a product of %s is 0 with a zero, even after overflow', (dtype) => {
  const length = 2000;
  for (const zeroAt of [0, 777, length - 1]) {
    const withZero = Array.from({ length }, (_, i) => (i === zeroAt ? 0 : 200));
    const x = dk.tensor([withZero, Array(length).fill(200)], { dtype });
    expect(dk.reduceProd(x, 1).toPyval()).toEqual([0, Infinity]);
    expect(dk.reduceProd(dk.transpose(x), 0).toPyval()).toEqual([0, Infinity]);
    expect(dk.reduceProd(x).item()).toBe(0);
  }
  expect(dk.reduceProd([0, Infinity]).item()).toBeNaN();
});
