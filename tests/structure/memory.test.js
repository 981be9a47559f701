import * as dk from 'deckle';

// Large enough that every buffer lives in the heap, where `memory` counts it.
const COUNT = 600;
const makeRecords = () =>
  dk.fromPyval(
    Array.from({ length: COUNT }, (_, id) => ({ id, name: `n${id}`, tags: id % 7 ? [id] : null })),
  );
const indices = Array.from({ length: COUNT }, (_, i) => (i * 7) % COUNT);
const paths = indices.map((index) => [index]);

test('reshape, expandDims, squeeze and fieldValue copy nothing', () => {
  const records = makeRecords();
  const before = dk.memory().bytes;
  const grid = records.reshape([20, -1]);
  const views = [grid.fieldValue('tags'), grid.fieldValue('id').reshape([-1, 2])];
  views.push(grid.expandDims(1).squeeze());
  expect(views.map((view) => view.shape)).toEqual([
    [20, 30, null],
    [300, 2],
    [20, 30],
  ]);
  expect(before).toBeGreaterThan(0);
  expect(dk.memory().bytes).toBe(before);
});

test.each(
  Object.entries({
    zeros: () => dk.zeros([COUNT]),
    ones: () => dk.ones([COUNT]),
    fill: () => dk.fill([COUNT], 'text'),
    range: () => dk.range(0, COUNT),
    sequenceMask: () => dk.sequenceMask(indices),
    scatterNd: () => dk.scatterNd(paths, indices, [COUNT]),
    matrixDiag: () => dk.matrixDiag(indices),
    pad: () => dk.pad(indices, [[1, 1]]),
    zerosLike: (x) => x.zerosLike(),
    onesLike: (x) => x.onesLike(),
    reshape: (x) => x.reshape([2, -1]),
    expandDims: (x) => x.expandDims(0),
    squeeze: (x) => x.squeeze(),
    transpose: () => dk.transpose([indices, indices]),
    slice: (x) => x.slice([100], [400]),
    stridedSlice: (x) => x.stridedSlice([null], [null], { strides: [-2] }),
    gather: (x) => x.gather(indices),
    gatherNd: (x) => x.gatherNd(paths),
    concat: (x) => dk.concat([x, x], 0),
    'concat of plain values': () => dk.concat([indices, new Float32Array(COUNT)], 0),
    stack: (x) => dk.stack([x, x], { axis: 1 }),
    unstack: () => dk.unstack([indices, indices]),
    split: (x) => x.split(3),
    tile: (x) => x.tile([2]),
    repeat: (x) => x.repeat(2, { axis: 0 }),
    reverse: (x) => x.reverse(0),
    booleanMask: (x) => x.booleanMask(indices.map((index) => index % 2 === 0)),
  }),
)('the result of %s outlives its input, and dispose frees all of it', (_, run) => {
  const before = dk.memory().bytes;
  const records = makeRecords();
  const results = [run(records)].flat();
  const values = results.map((result) => result.toPyval());
  records.dispose();
  // Writes over whatever was freed.
  dk.tidy(() => void Array.from({ length: 8 }, () => dk.ones([COUNT])));
  expect(results.map((result) => result.toPyval())).toEqual(values);
  for (const result of results) result.dispose();
  expect(dk.memory().bytes).toBe(before);
});

test('a call that fails leaves nothing behind', () => {
  const records = makeRecords();
  const before = dk.memory().bytes;
  expect(() => records.gather([...indices, COUNT])).toThrow(/gather/);
  expect(() => dk.concat([indices, records], 0)).toThrow(/concat/);
  expect(() => dk.stack([indices, [Symbol('no value')]])).toThrow(/stack/);
  expect(dk.memory().bytes).toBe(before);
});
