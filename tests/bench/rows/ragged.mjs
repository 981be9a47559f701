// Reductions of ragged rows. No peer has ragged tensors, so each takes its nearest form, built
// before the timing: row ids for TF.js and numpy-ts, and padding for jax-js.

import { deckle, dk, jax, jaxJs, jsLoop, np, numpyTs, tf, tfjs } from '../harness/contenders.mjs';
import { randomSplits, randomValues } from '../harness/data.mjs';
import { denseInput } from '../harness/inputs.mjs';

const ROWS = 100_000;
const LENGTHS = { shortest: 1, longest: 19 };

function sumRaggedRows(values, splits) {
  const totals = new values.constructor(splits.length - 1);
  for (let row = 0, i = 0, rows = totals.length; row < rows; row++) {
    let total = 0;
    for (const end = splits[row + 1]; i < end; i++) total += values[i];
    totals[row] = total;
  }
  return totals;
}

function rowIdsOf(splits) {
  const ids = new Int32Array(splits.at(-1));
  for (let row = 0; row < ROWS; row++) ids.fill(row, splits[row], splits[row + 1]);
  return ids;
}

function padded(values, splits) {
  const result = new Float32Array(ROWS * LENGTHS.longest);
  for (let row = 0; row < ROWS; row++) {
    result.set(values.subarray(splits[row], splits[row + 1]), row * LENGTHS.longest);
  }
  return result;
}

function rowSumContenders(own) {
  const splits = randomSplits(ROWS, LENGTHS);
  const values = randomValues(Float32Array, splits.at(-1));
  const flat = denseInput(own, values);
  const ids = denseInput(own, rowIdsOf(splits));
  const positions = own(tf.range(0, values.length, 1, 'int32'));

  const ragged = own(dk.RaggedTensor.fromRowSplits(flat.dk(), splits));
  const [tfValues, tfIds, npValues, npIds] = [flat.tf(), ids.tf(), flat.np(), ids.np()];
  const matrix = denseInput(own, padded(values, splits), [ROWS, LENGTHS.longest]);
  return [
    deckle(() => dk.reduceSum(ragged, 1)),
    tfjs(() => tf.sparse.sparseSegmentSum(tfValues, positions, tfIds)),
    numpyTs(() => np.bincount(npIds, npValues, ROWS)),
    jaxJs((array) => jax.numpy.sum(array, 1), matrix.jax()),
    jsLoop(sumRaggedRows, values, splits),
  ];
}

/** @type {import('../harness/suite.mjs').Row[]} */
export const rows = [
  { name: 'sum float32 100,000 rows of about 10', tolerance: 1e-5, prepare: rowSumContenders },
];
