// Ops on a tensor of no values and enormous axes. Each gives the shape that it would give a
// small tensor, by the rule beside it.

import * as dk from 'deckle';

const same = (shape) => shape;
const last = (change) => (shape) => shape.with(-1, change(shape.at(-1)));
const each = (x, item) => x.shape.map(item);
const onLast = (x, value, other) => each(x, (_, axis) => (axis === x.rank - 1 ? value : other));

export const EMPTY_SHAPES = [
  [2 ** 30, 0],
  [2 ** 28, 2, 0],
  [0, 2 ** 29],
  [0, 2 ** 20, 2 ** 20],
  [2 ** 28, 0, 2 ** 20],
];

export const MOVES = {
  zerosLike: [(x) => dk.zerosLike(x), same],
  reshape: [(x) => dk.reshape(x, [0]), () => [0]],
  expandDims: [(x) => dk.expandDims(x, 0), (shape) => [1, ...shape]],
  'reverse of the first axis': [(x) => dk.reverse(x, 0), same],
  'reverse of every axis': [(x) => dk.reverse(x, [...x.shape.keys()]), same],
  slice: [(x) => dk.slice(x, onLast(x, 0, 0), onLast(x, 0, -1)), last(() => 0)],
  stridedSlice: [
    (x) => dk.stridedSlice(x, [null, null], [null, null], { strides: [2, 2] }),
    (shape) => shape.map((size, axis) => (axis < 2 ? size / 2 : size)),
  ],
  pad: [
    (x) =>
      dk.pad(
        x,
        each(x, (size) => [0, Math.min(size, 1)]),
      ),
    (shape) => shape.map((size) => size && size + 1),
  ],
  tile: [(x) => dk.tile(x, onLast(x, 2, 1)), last((size) => 2 * size)],
  repeat: [(x) => dk.repeat(x, 2, { axis: 1 }), (shape) => shape.with(1, 2 * shape[1])],
  concat: [(x) => dk.concat([x, x], -1), last((size) => 2 * size)],
  stack: [(x) => dk.stack([x, x], { axis: -1 }), (shape) => [...shape, 2]],
  split: [(x) => dk.split(x, 2, { axis: -1 })[1], last((size) => size / 2)],
  'gather of no rows': [(x) => dk.gather(x, []), (shape) => shape.with(0, 0)],
  'gather of no columns': [(x) => dk.gather(x, [], { axis: -1 }), last(() => 0)],
  where: [(x) => dk.where(true, x, x), same],
  equal: [(x) => dk.equal(x, x), same],
  isNull: [(x) => dk.isNull(x), same],
  sort: [(x) => dk.sort(x), same],
  argsort: [(x) => dk.argsort(x, { axis: 0 }), same],
  topK: [(x) => dk.topK(x, 0).values, last(() => 0)],
  randomShuffle: [(x) => dk.randomShuffle(x), same],
  randomCrop: [(x) => dk.randomCrop(x, x.shape.slice(1), { batchDims: 1 }), same],
  centerCrop: [
    (x) =>
      dk.centerCrop(
        x,
        each(x, (size) => size / 2),
      ),
    (shape) => shape.map((size) => size / 2),
  ],
  toCloneable: [(x) => dk.fromCloneable(dk.toCloneable(x)), same],
  assertEqual: [(x) => (dk.assertEqual(x, x), x), same],
  allEqual: [(x) => dk.allEqual(x, x) && x, same],
  toString: [(x) => String(x).length < 1000 && x, same],
};

export const ARITHMETIC = {
  add: [(x) => dk.add(x, 1), same],
  exp: [(x) => dk.exp(x), same],
  cast: [(x) => dk.cast(x, 'int64'), same],
  reduceSum: [(x) => dk.reduceSum(x), () => []],
  reduceVariance: [(x) => dk.reduceVariance(x), () => []],
  'reduceMax of the long axes': [
    (x) =>
      dk.reduceMax(
        x,
        [...x.shape.keys()].filter((axis) => x.shape[axis] > 0),
      ),
    () => [0],
  ],
  median: [(x) => dk.median(x), () => []],
  'cumsum of the first axis': [(x) => dk.cumsum(x, 0), same],
  'cumsum of the last axis': [(x) => dk.cumsum(x, -1), same],
  softmax: [(x) => dk.softmax(x), same],
  matMul: [(x) => dk.matMul(x, dk.zeros([x.shape.at(-1), 0])), last(() => 0)],
  'the positions of where': [(x) => dk.where(x), (shape) => [0, shape.length]],
};
