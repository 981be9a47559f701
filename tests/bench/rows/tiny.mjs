// One op on four values: the cost of a call.

import { deckle, dk, jax, jaxJs, np, numpyTs, tf, tfjs } from '../harness/contenders.mjs';
import { denseInput } from '../harness/inputs.mjs';

const fourValues = (own) => denseInput(own, Float32Array.of(1, 2, 3, 4));

function sumContenders(own) {
  const input = fourValues(own);
  const [ours, ofTf, ofNp] = [input.dk(), input.tf(), input.np()];
  return [
    deckle(() => dk.reduceSum(ours)),
    tfjs(() => tf.sum(ofTf)),
    numpyTs(() => np.sum(ofNp)),
    jaxJs((x) => jax.numpy.sum(x), input.jax()),
  ];
}

function addContenders(own) {
  const inputs = [fourValues(own), fourValues(own)];
  const [ours, ofTf, ofNp, ofJax] = ['dk', 'tf', 'np', 'jax'].map((library) =>
    inputs.map((input) => input[library]()),
  );
  return [
    deckle(() => dk.add(...ours)),
    tfjs(() => tf.add(...ofTf)),
    numpyTs(() => np.add(...ofNp)),
    jaxJs((x, y) => jax.numpy.add(x, y), ...ofJax),
  ];
}

/** @type {import('../harness/suite.mjs').Row[]} */
export const rows = [
  { name: 'sum float32 four values', prepare: sumContenders },
  { name: 'add float32 four values', prepare: addContenders },
];
