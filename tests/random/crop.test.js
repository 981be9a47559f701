import * as dk from 'deckle';
import { DTYPES } from '../support/arbitraries.js';
import { expectFailure } from '../support/failures.js';

const counting = (...shape) => dk.range(shape.reduce((a, b) => a * b)).reshape(shape);
const seeds = (length) => Array.from({ length }, (_, seed) => seed);

/** Plain JavaScript's window of nested arrays. */
function windowOf(value, [offset, ...offsets], [size, ...sizes]) {
  if (offset === undefined) return value;
  const rows = value.slice(offset, offset + (size ?? value.length));
  return rows.map((row) => windowOf(row, offsets, sizes));
}

/** Each of `outcomes` occurs within four standard deviations of its share, and no other does. */
function expectEven(draws, outcomes) {
  expect([...new Set(draws)].sort((a, b) => a - b)).toEqual(outcomes);
  const share = draws.length / outcomes.length;
  for (const outcome of outcomes) {
    const count = draws.filter((draw) => draw === outcome).length;
    expect(Math.abs(count - share)).toBeLessThan(4 * Math.sqrt(share));
  }
}

test.each([2, 3, 7])('each of %i offsets is as likely, the last one too', (offsets) => {
  const x = counting(offsets + 1);
  const starts = seeds(2000).map((seed) => x.randomCrop([2], { seed }).data()[0]);
  expectEven(starts, seeds(offsets));
});

test('a crop of the whole size is the input', () => {
  expect(dk.randomCrop([1, 2, 3], [3]).toPyval()).toEqual([1, 2, 3]);
});

test('randomCrop cuts at randomCropOffsets, as crop does', () => {
  const [x, size] = [counting(7, 9, 3), [3, 4, null]];
  for (const seed of seeds(20)) {
    const offsets = dk.randomCropOffsets(x.shape, size, { seed });
    const expected = windowOf(x.toPyval(), offsets.toPyval(), size);
    expect(x.randomCrop(size, { seed: [seed, 0] }).toPyval()).toEqual(expected);
    expect(x.crop(offsets, size).toPyval()).toEqual(expected);
  }
});

test('batchDims gives each item its own window', () => {
  const [x, size, options] = [counting(600, 4, 3), [2, 2], { seed: 1, batchDims: 1 }];
  const offsets = dk.randomCropOffsets(x.shape, size, options).toPyval();
  const expected = x.toPyval().map((item, i) => windowOf(item, offsets[i], size));
  expect(x.randomCrop(size, options).toPyval()).toEqual(expected);
  expect(x.crop(offsets, size, { batchDims: 1 }).toPyval()).toEqual(expected);
  expectEven(
    offsets.map(([row, column]) => 2 * row + column),
    seeds(6),
  );
});

test.each([[[]], [[5]]])('one seed cuts images and masks alike, in a batch of %j', (batch) => {
  const masks = counting(...batch, 9, 9);
  const images = dk.stack([masks, masks, masks], -1);
  for (const seed of seeds(10)) {
    const options = { seed, batchDims: batch.length };
    const expected = masks.randomCrop([4, 5], options).data();
    expect(images.randomCrop([4, 5, 3], options).reduceMax(-1).data()).toEqual(expected);
    expect(masks.expandDims(-1).randomCrop([4, 5, null], options).data()).toEqual(expected);
  }
});

test('each ragged row has its own window, and a short one is whole or padded', () => {
  const x = dk.ragged([[7], [], ...Array(900).fill([0, 1, 2, 3])]);
  const [short, empty, ...rows] = x.randomCrop([null, 2], { seed: 3 }).toPyval();
  expect([short, empty]).toEqual([[7], []]);
  expect(rows).toEqual(rows.map(([start]) => [start, start + 1]));
  expectEven(
    rows.map(([start]) => start),
    seeds(3),
  );
  const padded = x.randomCrop([null, 2], { seed: 3, pad: true, padValue: -1 });
  expect(padded.toPyval()).toEqual([[7, -1], [-1, -1], ...rows]);
});

test('randomCrop pads at the end, and centerCrop on both sides', () => {
  expect(dk.randomCrop([1, 2], [4], { pad: true }).toPyval()).toEqual([1, 2, 0, 0]);
  const centered = (x, size) => dk.centerCrop(x, [size], { pad: true, padValue: 9 }).toPyval();
  expect(centered([1, 2], 5)).toEqual([9, 1, 2, 9, 9]);
  expect(centered([1, 2, 3], 6)).toEqual([9, 9, 1, 2, 3, 9]);
  expect(centered([1, 2, 3, 4], 1)).toEqual([3]);
  expect(centered([1, 2, 3, 4, 5], 2)).toEqual([2, 3]);
});

test('the fields of records stay together', () => {
  const records = seeds(9).map((id) => ({ id, name: `n${id}`, tags: id % 3 ? seeds(id) : null }));
  const [start] = dk.randomCropOffsets([9], [4], { seed: 2 }).data();
  const cropped = dk.fromPyval(records).randomCrop([4], { seed: 2 });
  expect(cropped.toPyval()).toEqual(records.slice(start, start + 4));
});

test.each(DTYPES)('%s values are cropped', (dtype) => {
  const makers = {
    bool: (n) => n % 3 === 0,
    string: (n) => 'é'.repeat(n),
    timestamp: (n) => new Date(n),
    variant: (n) => (n % 2 ? n : `${n}`),
  };
  const values = seeds(120).map(makers[dtype] ?? Number);
  const x = dk.fromPyval(values, { spec: { dtype, shape: [120] } }).reshape([4, 30]);
  const offsets = dk.randomCropOffsets(x.shape, [2, 19], { seed: 5 }).toPyval();
  const cropped = x.randomCrop([2, 19], { seed: 5 });
  expect(cropped.dtype).toBe(dtype);
  expect(cropped.toPyval()).toEqual(windowOf(x.toPyval(), offsets, [2, 19]));
});

test('ImageData is cropped as height, width and channels', () => {
  const data = Uint8ClampedArray.from(seeds(24));
  const image = { width: 3, height: 2, data, [Symbol.toStringTag]: 'ImageData' };
  expect(dk.crop(image, [1, 2, 0], [1, 1, null]).toPyval()).toEqual([[[20, 21, 22, 23]]]);
  expect(dk.randomCrop(image, [1, 2, null]).shape).toEqual([1, 2, 4]);
});

test.each([
  [[2, 2], {}, /size.*(rank|\[4, 4, 1\])/],
  [[2, 2, 3], {}, /size\[2\] is 3 but axis 2 of \[4, 4, 1\] has 1/],
  [[2, -2, 1], {}, /size\[1\].*-2/],
  [[2.5, 2, 1], {}, /size\[0\].*2\.5/],
  [[2, 2, 1], { seed: 1.5 }, /seed.*1\.5/],
  [[2, 2, 1], { seed: [1, NaN] }, /seed.*NaN/],
  [[2, 2, 1], { seed: [1, 2, 3] }, /seed/],
  [[], { batchDims: 4 }, /batchDims/],
])('size %j with %j is refused', (size, options, message) => {
  expectFailure(() => counting(4, 4, 1).randomCrop(size, options), expect.any(String), message);
});

test.each([3, -1])('a window at %i, outside the tensor, is refused', (offset) => {
  expectFailure(() => dk.crop([1, 2, 3, 4], [offset], [2]), expect.any(String), /offset/);
});
