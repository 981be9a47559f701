import { expect, test } from '@jest/globals';
import * as dk from 'deckle';
import fc from 'fast-check';
import { expectFailure } from '../support/failures.js';

const { RaggedTensor } = dk;
const SEEDED = { seed: 3, numRuns: 150 };
const listOf = (item) => fc.array(fc.option(item, { freq: 6 }), { maxLength: 4 });
const cubes = listOf(listOf(listOf(fc.integer({ min: -9, max: 9 }))));
const readCube = (value) =>
  dk.fromPyval(value, { spec: { dtype: 'int32', shape: [null, null, null] } });

test('every partition describes the same rows', () => {
  fc.assert(
    fc.property(fc.array(listOf(fc.string())), (rows) => {
      const values = rows.flat();
      const ids = rows.flatMap((row, index) => row.map(() => index));
      const x = RaggedTensor.fromRowLengths(
        values,
        rows.map((row) => row.length),
      );
      expect(x).toBeInstanceOf(RaggedTensor);
      expect(x.toPyval()).toEqual(rows);
      expect(x.valueRowids().toPyval()).toEqual(ids);
      expect(RaggedTensor.fromValueRowids(values, ids, { nrows: rows.length }).toPyval()).toEqual(
        rows,
      );
    }),
    SEEDED,
  );
});

test('bad partitions throw with the position', () => {
  const values = [1, 2, 3];
  expectFailure(
    () => RaggedTensor.fromRowLengths(values, [3, -1]),
    'INVALID_ARGUMENT',
    /\[1\] is -1/,
  );
  expectFailure(
    () => RaggedTensor.fromRowLengths(values, [1, 1]),
    'INVALID_ARGUMENT',
    /add up to 2/,
  );
  expectFailure(
    () => RaggedTensor.fromValueRowids(values, [0, 2, 1]),
    'INVALID_ARGUMENT',
    /\[2\] is 1/,
  );
  expectFailure(
    () => RaggedTensor.fromValueRowids(values, [-1, 0, 0]),
    'INVALID_ARGUMENT',
    /\[0\]/,
  );
  expectFailure(
    () => RaggedTensor.fromValueRowids(values, [0, 0, 2], { nrows: 2 }),
    'OUT_OF_RANGE',
  );
  expectFailure(() => RaggedTensor.fromValueRowids(values, [0, 0, 2 ** 31 - 1]), 'LIMIT_EXCEEDED');
  expectFailure(() => RaggedTensor.fromValueRowids(values, [0]), 'SHAPE_MISMATCH');
  expectFailure(() => RaggedTensor.fromUniformRowLength(values, 2), 'SHAPE_MISMATCH', /rows of 2/);
  expectFailure(() => RaggedTensor.fromUniformRowLength(values, 0), 'SHAPE_MISMATCH');
});

test('a uniform row length gives a RaggedTensor with a known size', () => {
  const x = RaggedTensor.fromUniformRowLength([1, 2, 3, 4], 2);
  expect(x).toBeInstanceOf(RaggedTensor);
  expect(x.shape).toEqual([2, 2]);
  expect(x.rowSplits.toPyval()).toEqual([0, 2, 4]);
  expect(RaggedTensor.fromUniformRowLength([{ a: 1 }], 1)).toBeInstanceOf(dk.StructuredTensor);
});

test('fromTensor strips only trailing padding', () => {
  const strip = (x, padding) => RaggedTensor.fromTensor(x, { padding }).toPyval();
  expect(
    strip(
      [
        [0, 1, -0],
        [0, 0, 0],
      ],
      0,
    ),
  ).toEqual([[0, 1], []]);
  expect(strip([[1, NaN]], NaN)).toEqual([[1]]);
  expect(strip([['a', '', 'b', '']], '')).toEqual([['a', '', 'b']]);
  expect(
    strip(
      [
        [
          [2, 1],
          [1, 2],
        ],
      ],
      [1, 2],
    ),
  ).toEqual([[[2, 1]]]);
  expect(strip([[null, 0]], 0)).toEqual([[null]]);
  expect(RaggedTensor.fromTensor([[1, 2]]).shape).toEqual([1, null]);
  expect(RaggedTensor.fromTensor([[1], [2]], { lengths: [-1, 5] }).toPyval()).toEqual([[], [2]]);
  expectFailure(
    () => RaggedTensor.fromTensor([[1]], { lengths: [1], padding: 0 }),
    'INVALID_ARGUMENT',
  );
  expectFailure(() => RaggedTensor.fromTensor([[1]], { lengths: [1, 1] }), 'SHAPE_MISMATCH');
});

test('mergeDims joins lists, and keeps null lists of the outer axis', () => {
  const join = (lists) => lists && lists.flatMap((list) => list ?? []);
  fc.assert(
    fc.property(cubes, (cube) => {
      const x = readCube(cube);
      expect(x.mergeDims(0, 1).toPyval()).toEqual(join(cube));
      expect(x.mergeDims(1, -1).toPyval()).toEqual(cube.map(join));
      expect(x.mergeDims(0, 2).toPyval()).toEqual(join(join(cube)));
    }),
    SEEDED,
  );
  expectFailure(() => readCube([]).mergeDims(2, 1), 'INVALID_ARGUMENT', /comes after/);
});

test('toTensor pads and crops every axis', () => {
  const fit = (list, [size, ...rest]) =>
    Array.from({ length: size }, (_, i) => {
      if (rest.length > 0) return fit(list?.[i], rest);
      return i < (list?.length ?? 0) ? list[i] : 77;
    });
  const longest = (lists) => Math.max(0, ...lists.map((list) => list?.length ?? 0));
  const size = fc.option(fc.nat(5));
  fc.assert(
    fc.property(cubes, fc.tuple(size, size, size), (cube, shape) => {
      const bounds = [cube.length, longest(cube), longest(cube.flat())];
      const box = shape.map((given, axis) => given ?? bounds[axis]);
      const dense = readCube(cube).toTensor({ defaultValue: 77, shape });
      expect(readCube(cube).boundingShape().toPyval()).toEqual(bounds);
      expect(dense.shape).toEqual(box);
      expect(dense.toPyval()).toEqual(fit(cube, box));
    }),
    SEEDED,
  );
});

test('the default value may be an inner tensor, and must fit the dtype', () => {
  const x = dk.ragged([[[1, 2]], []], { raggedRank: 1, dtype: 'uint8' });
  expect(x.toTensor({ defaultValue: [8, 9] }).toPyval()).toEqual([[[1, 2]], [[8, 9]]]);
  expect(x.toTensor({ defaultValue: [7, 8, 9], shape: [2, 1, 3] }).toPyval()).toEqual([
    [[1, 2, 9]],
    [[7, 8, 9]],
  ]);
  expectFailure(() => x.toTensor({ defaultValue: -1 }), 'INVALID_ARGUMENT', /defaultValue is -1/);
  expectFailure(() => x.toTensor({ defaultValue: 'a' }), 'INVALID_ARGUMENT', /string/);
  expectFailure(() => x.toTensor({ defaultValue: [1, 2, 3] }), 'SHAPE_MISMATCH');
  expectFailure(() => x.toTensor({ shape: [1e5, 1e5, 2] }), 'LIMIT_EXCEEDED');
  expectFailure(() => x.toTensor({ shape: [2] }), 'SHAPE_MISMATCH');
});

test('strings pad with the empty string, and records and variants with null', () => {
  expect(
    dk
      .ragged([['a'], []])
      .toTensor()
      .toPyval(),
  ).toEqual([['a'], ['']]);
  expect(
    dk
      .fromPyval([[{ a: [1] }], []])
      .toTensor()
      .toPyval(),
  ).toEqual([[{ a: [1] }], [null]]);
  const mixed = dk.fromPyval([[1, 'a'], [2]]);
  expect(mixed.toTensor().toPyval()).toEqual([
    [1, 'a'],
    [2, null],
  ]);
  expect(mixed.toTensor({ defaultValue: 0 }).toPyval()).toEqual([
    [1, 'a'],
    [2, 0],
  ]);
});

test('withFlatValues keeps the rows', () => {
  const x = dk.ragged([[[1], []], [[2, 3]]]);
  expect(x.withFlatValues(['a', 'b', 'c']).toPyval()).toEqual([[['a'], []], [['b', 'c']]]);
  expectFailure(() => x.withFlatValues([1]), 'SHAPE_MISMATCH', /3 rows/);
});

test('a dense tensor has the row members, and refuses those that make no sense', () => {
  const x = dk.tensor([
    [1, 2],
    [3, 4],
  ]);
  expect(x.mergeDims(0, 1).shape).toEqual([4]);
  expect(x.valueRowids().toPyval()).toEqual([0, 0, 1, 1]);
  expect(x.toTensor({ shape: [1, 3] }).toPyval()).toEqual([[1, 2, 0]]);
  expect(x.partitionOuterDimension({ rowSplits: [0, 0, 2] }).shape).toEqual([2, null, 2]);
  expectFailure(() => dk.tensor([1]).values, 'SHAPE_MISMATCH', /rank 2/);
  expectFailure(() => x.withUpdates({ a: 1 }), 'INVALID_ARGUMENT', /not records/);
  expectFailure(() => x.select(['a']), 'INVALID_ARGUMENT', /not records/);
});
