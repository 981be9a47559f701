import { expect, test } from '@jest/globals';
import * as dk from 'deckle';
import fc from 'fast-check';
import { expectFailure } from '../support/failures.js';

const SEEDED = { seed: 5, numRuns: 200 };

test('padBatch cuts and pads as plain JavaScript does, and unpad undoes it', () => {
  const token = fc.option(fc.nat(100), { freq: 30 });
  const batches = fc.array(fc.option(fc.array(token, { maxLength: 40, size: 'max' })));
  const settings = fc.record({
    maxLength: fc.option(fc.nat(30), { freq: 2 }),
    multipleOf: fc.integer({ min: 1, max: 8 }),
    side: fc.constantFrom('left', 'right'),
    truncate: fc.constantFrom('left', 'right'),
    dtype: fc.constantFrom('int8', 'int16', 'int32', 'int64', 'float32'),
  });
  fc.assert(
    fc.property(batches, settings, (rows, options) => {
      const { maxLength, multipleOf, side, truncate, dtype } = options;
      const cut = rows.map((given) => {
        const row = given ?? [];
        const kept = Math.min(row.length, maxLength ?? Infinity);
        return truncate === 'left' ? row.slice(row.length - kept) : row.slice(0, kept);
      });
      const sizes = cut.map((row) => row.length);
      const width = Math.ceil(Math.max(0, ...sizes) / multipleOf) * multipleOf;
      const pad = (row, value) => {
        const gap = Array(width - row.length).fill(value);
        return side === 'left' ? [...gap, ...row] : [...row, ...gap];
      };
      const plain = (x) => x.toPyval({ int64: 'number' });
      const { values, mask, lengths } = dk.padBatch(rows, { ...options, value: -1 });
      expect([values.dtype, mask.dtype]).toEqual([dtype, dtype === 'float32' ? 'int32' : dtype]);
      expect(plain(values)).toEqual(cut.map((row) => pad(row, -1)));
      expect(plain(mask)).toEqual(
        cut.map((row) =>
          pad(
            row.map(() => 1),
            0,
          ),
        ),
      );
      expect(plain(lengths)).toEqual(sizes);
      expect(plain(dk.unpad(values, mask))).toEqual(cut);
    }),
    SEEDED,
  );
});

test('rows of vectors and of strings pad too', () => {
  const rows = [
    [
      [1, 2],
      [3, 4],
    ],
    [[5, 6]],
  ];
  const { values, mask } = dk.padBatch(rows, { side: 'left', value: [8, 9] });
  expect(values.toPyval()).toEqual([
    rows[0],
    [
      [8, 9],
      [5, 6],
    ],
  ]);
  expect(values.unpad(mask).shape).toEqual([2, null, 2]);
  expect(values.unpad(mask).toPyval()).toEqual(rows);
  expect(
    dk
      .ragged([['a']])
      .padBatch({ length: 2, value: '<pad>' })
      .values.toPyval(),
  ).toEqual([['a', '<pad>']]);
});

test('unpad follows a mask with holes, where null is false', () => {
  expect(dk.unpad([[1, 2, 3, 4]], [[0.5, 0, null, 256]]).toPyval()).toEqual([[1, 4]]);
  expectFailure(() => dk.unpad([[1, 2]], [[1]]), 'SHAPE_MISMATCH', /\[1, 1\].*\[1, 2\]/);
});

test('padBatch refuses what it would have to lose', () => {
  expectFailure(
    () => dk.padBatch([[1], [1, 2]], { length: 1 }),
    'SHAPE_MISMATCH',
    /row 1 has length 2/,
  );
  expectFailure(
    () => dk.padBatch([[1], [1, 2.5]], { dtype: 'int64' }),
    'INVALID_ARGUMENT',
    /\[1, 1\] is 2.5/,
  );
  expectFailure(
    () => dk.padBatch([[1]], { dtype: 'uint8', value: -1 }),
    'INVALID_ARGUMENT',
    /uint8/,
  );
  expectFailure(() => dk.padBatch([[[1], [1, 2]]]), 'SHAPE_MISMATCH', /x\[0, 1\] has length 2/);
  expectFailure(() => dk.padBatch([1, 2]), 'SHAPE_MISMATCH', /rank 2/);
  expectFailure(() => dk.padBatch([[1]], { multipleOf: 0 }), 'INVALID_ARGUMENT');
  expectFailure(() => dk.padBatch([[1]], { length: 2 ** 30 }), 'LIMIT_EXCEEDED');
});

// Values with no nulls are copied a whole row at a time, up to a size, but not in the last rows.
test.each([
  ['uint8', []],
  ['int16', [3]],
  ['int32', []],
  ['float64', [2]],
])('%s rows of blocks %j are padded and unpadded exactly, at every width', (dtype, block) => {
  const entry = (value) => (block.length ? Array.from({ length: block[0] }, () => value) : value);
  const blockBytes = dk.zeros(block, { dtype }).data().byteLength;
  for (let width = 1; width * blockBytes <= 300; width++) {
    const lengths = [width, 0, 1, width >> 1, width - 1, 0, width, 1];
    const rows = lengths.map((length, row) =>
      Array.from({ length }, (_, i) => entry(1 + ((row * 31 + i) % 200))),
    );
    const x = dk.RaggedTensor.fromRowLengths(dk.tensor(rows.flat(), { dtype }), lengths);
    const gap = (row) => Array(width - row.length).fill(entry(255));
    const padded = rows.map((row) => [...row, ...gap(row)]);

    const dense = x.toTensor({ defaultValue: 255 });
    expect(dense.toPyval()).toEqual(padded);
    expect(dk.RaggedTensor.fromTensor(dense, { lengths }).toPyval()).toEqual(rows);
    expect(x.toTensor({ defaultValue: 255, shape: [5, width - 1, ...block] }).toPyval()).toEqual(
      padded.slice(0, 5).map((row) => row.slice(0, -1)),
    );

    const { values, mask } = dk.padBatch(x, { value: 255, side: 'left' });
    expect(values.toPyval()).toEqual(rows.map((row) => [...gap(row), ...row]));
    expect(dk.unpad(values, mask).toPyval()).toEqual(rows);
  }
});
