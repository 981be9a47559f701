// One op on four values: the cost of a call.

import { deckle, dk, jax, jaxJs, np, numpyTs, tf, tfjs } from '../harness/contenders.mjs';
import { denseInput } from '../harness/inputs.mjs';
import { addContenders } from './elementwise.mjs';

function sumContenders(own) {
  const input = denseInput(own, Float32Array.of(1, 2, 3, 4));
  const [ours, ofTf, ofNp] = [input.dk(), input.tf(), input.np()];
  return [
    deckle(() => dk.reduceSum(ours)),
    tfjs(() => tf.sum(ofTf)),
    numpyTs(() => np.sum(ofNp)),
    jaxJs((x) => jax.numpy.sum(x), input.jax()),
  ];
}

/** @type {import('../harness/suite.mjs').Row[]} */
export const rows = [
  { name: 'sum float32 four values', prepare: sumContenders },
  { name: 'add float32 four values', prepare: (own) => addContenders(own, { shapes: [[4], [4]] }) },
];
