// Ops along ragged rows. No peer has ragged tensors, so each takes its nearest form, built before
// the timing: row ids for TF.js, and padding for jax-js. numpy-ts is left out: its bincount adds
// into memory that it has not cleared, so its sums depend on the rows that ran before.

import { deckle, dk, jax, jaxJs, jsLoop, tf, tfjs } from '../harness/contenders.mjs';
import { randomSource, randomSplits, randomValues } from '../harness/data.mjs';
import { denseInput } from '../harness/inputs.mjs';
import { maxRows, meanRows, softmaxRows, sumRows } from '../harness/ragged-loops.mjs';

const COUNT = 1_000_000;
const NULL_SHARE = 0.1;
/** Padding is no fair form once it holds this many cells for each value. */
const MOST_PADDING = 3;

const splitsAbout = (length) =>
  randomSplits(Math.round(COUNT / length), { shortest: 1, longest: 2 * length - 1 });

/** A Pareto tail: half of the rows hold one value, and a few hold thousands. */
function unevenSplits() {
  const draw = randomSource(2);
  const splits = [0];
  while (splits.at(-1) < COUNT) {
    splits.push(splits.at(-1) + Math.min(Math.floor(1 / (1 - draw())), COUNT / 20));
  }
  return Int32Array.from(splits);
}

/** Every row keeps its first value, so that each has a maximum and a mean. */
function randomValidity(splits) {
  const draw = randomSource(3);
  const valid = Uint8Array.from({ length: splits.at(-1) }, () => draw() >= NULL_SHARE);
  for (const start of splits.subarray(0, -1)) valid[start] = 1;
  return valid;
}

/** The row and the position of each value that is not null. */
function segmentsOf({ splits, valid }) {
  const [ids, positions] = [[], []];
  for (let row = 0, i = 0; row + 1 < splits.length; row++) {
    for (; i < splits[row + 1]; i++) {
      if (valid && !valid[i]) continue;
      ids.push(row);
      positions.push(i);
    }
  }
  return [ids, positions].map((list) => Int32Array.from(list));
}

function segmentPeer(own, data, reduce) {
  const [ids, positions] = segmentsOf(data).map((list) => denseInput(own, list).tf());
  const values = denseInput(own, data.values).tf();
  // TF.js adds in float32, one value after another.
  return { ...tfjs(() => reduce(values, positions, ids)), tolerance: 1e-4 };
}

function paddedPeers(own, { values, splits, valid }, filler, reduce) {
  const count = splits.length - 1;
  const width = splits.subarray(1).reduce((most, end, row) => Math.max(most, end - splits[row]), 0);
  if (count * width > MOST_PADDING * values.length) return [];
  const cells = new Float32Array(count * width).fill(filler);
  for (let row = 0, i = 0; row < count; row++) {
    for (let to = row * width; i < splits[row + 1]; i++, to++) {
      if (!valid || valid[i]) cells[to] = values[i];
    }
  }
  return [jaxJs((array) => reduce(array, 1), denseInput(own, cells, [count, width]).jax())];
}

const OPS = {
  sum: {
    work: (x) => dk.reduceSum(x, 1),
    loop: sumRows,
    peers: (own, data) => [
      segmentPeer(own, data, tf.sparse.sparseSegmentSum),
      ...paddedPeers(own, data, 0, jax.numpy.sum),
    ],
  },
  max: {
    work: (x) => dk.reduceMax(x, 1),
    loop: maxRows,
    peers: (own, data) => paddedPeers(own, data, -Infinity, jax.numpy.max),
  },
  mean: {
    work: (x) => dk.reduceMean(x, 1),
    loop: meanRows,
    peers: (own, data) => [segmentPeer(own, data, tf.sparse.sparseSegmentMean)],
  },
  softmax: { work: (x) => dk.softmax(x), loop: softmaxRows, peers: () => [] },
};

const LAYOUTS = {
  'about 3': () => splitsAbout(3),
  'about 10': () => splitsAbout(10),
  'about 1,000': () => splitsAbout(1000),
  'very uneven lengths': unevenSplits,
};

function contenders(own, { work, loop, peers }, splits, hasNulls) {
  const values = randomValues(Float32Array, splits.at(-1));
  const valid = hasNulls ? randomValidity(splits) : undefined;
  const source = valid ? Array.from(values, (value, i) => (valid[i] ? value : null)) : values;
  const flat = own(dk.tensor(source, { dtype: 'float32' }));
  const ragged = own(dk.RaggedTensor.fromRowSplits(flat, splits));
  // The loop leaves zero where a softmax is null.
  const plain = (result) => [result.toPyval()].flat(2).map((value) => value ?? 0);
  return [
    deckle(() => work(ragged), plain),
    peers(own, { values, splits, valid }),
    jsLoop(loop, values, splits, valid),
  ];
}

/** @type {import('../harness/suite.mjs').Row[]} */
export const rows = Object.entries(OPS).flatMap(([name, op]) =>
  Object.entries(LAYOUTS).flatMap(([layout, makeSplits]) =>
    [false, true].map((hasNulls) => ({
      name: `${name} float32 rows of ${layout}${hasNulls ? ' with nulls' : ''}`,
      tolerance: 1e-5,
      prepare: (own) => contenders(own, op, makeSplits(), hasNulls),
    })),
  ),
);
