// Softmax and matrix products.

import { deckle, dk, jax, jaxJs, jsLoop, np, numpyTs, tf, tfjs } from '../harness/contenders.mjs';
import { randomSplits, randomValues } from '../harness/data.mjs';
import { denseInput } from '../harness/inputs.mjs';
import { softmaxRows } from '../harness/ragged-loops.mjs';

function denseSoftmax(own, [count, length]) {
  const values = randomValues(Float32Array, count * length, { limit: 10 });
  const input = denseInput(own, values, [count, length]);
  const [ours, theirs] = [input.dk(), input.tf()];
  return [
    deckle(() => dk.softmax(ours)),
    tfjs(() => tf.softmax(theirs)),
    jaxJs((array) => jax.nn.softmax(array), input.jax()),
    jsLoop(softmaxRows, values, randomSplits(count, { shortest: length, longest: length })),
  ];
}

function products(own, [m, k, n]) {
  const left = denseInput(own, randomValues(Float32Array, m * k), [m, k]);
  const right = denseInput(own, randomValues(Float32Array, k * n, { seed: 2 }), [k, n]);
  const [a, b] = [left, right].map((input) => ({ dk: input.dk(), tf: input.tf(), np: input.np() }));
  return [
    deckle(() => dk.matMul(a.dk, b.dk)),
    tfjs(() => tf.matMul(a.tf, b.tf)),
    numpyTs(() => np.matmul(a.np, b.np)),
    jaxJs((x, y) => jax.numpy.matmul(x, y), left.jax(), right.jax()),
  ];
}

const rowsFor = (name, prepare, shapes) =>
  shapes.map((shape) => ({
    name: `${name} float32 ${shape.join('x')}`,
    tolerance: 1e-5,
    prepare: (own) => prepare(own, shape),
  }));

/** @type {import('../harness/suite.mjs').Row[]} */
export const rows = [
  ...rowsFor('softmax', denseSoftmax, [
    [100_000, 3],
    [100_000, 10],
    [1000, 1000],
  ]),
  ...rowsFor('matMul', products, [
    [256, 256, 256],
    [1024, 1024, 1],
    [1, 1024, 1024],
  ]),
];
