// Reductions of dense tensors.

import { deckle, dk, jax, jaxJs, jsLoop, np, numpyTs, tf, tfjs } from '../harness/contenders.mjs';
import { randomValues } from '../harness/data.mjs';
import { denseInput } from '../harness/inputs.mjs';
import * as loops from '../harness/loops.mjs';

const SHAPE = [1024, 1024];

const REDUCTIONS = {
  sum: {
    ops: { dk: dk.reduceSum, tf: tf.sum, np: np.sum, jax: jax.numpy.sum },
    loops: { all: loops.sumAll, 'axis 0': loops.sumColumns, 'axis 1': loops.sumRows },
    // Some peers keep one running float32 total.
    tolerance: 1e-4,
  },
  max: {
    ops: { dk: dk.reduceMax, tf: tf.max, np: np.max, jax: jax.numpy.max },
    loops: { all: loops.maxAll, 'axis 0': loops.maxColumns, 'axis 1': loops.maxRows },
  },
  argMax: {
    ops: { dk: dk.argMax, tf: tf.argMax, np: np.argmax, jax: jax.numpy.argmax },
    loops: { 'axis 0': loops.argMaxColumns, 'axis 1': loops.argMaxRows },
  },
};

const AXES = { all: undefined, 'axis 0': 0, 'axis 1': 1 };

function contenders(own, ops, loop, axis) {
  const values = randomValues(Float32Array, SHAPE[0] * SHAPE[1]);
  const input = denseInput(own, values, SHAPE);
  const x = { dk: input.dk(), tf: input.tf(), np: input.np() };
  return [
    deckle(() => ops.dk(x.dk, axis)),
    tfjs(() => ops.tf(x.tf, axis)),
    numpyTs(() => ops.np(x.np, axis)),
    jaxJs((array) => ops.jax(array, axis), input.jax()),
    jsLoop(loop, values, ...SHAPE),
  ];
}

/** @type {import('../harness/suite.mjs').Row[]} */
export const rows = Object.entries(REDUCTIONS).flatMap(([name, reduction]) =>
  Object.entries(reduction.loops).map(([over, loop]) => ({
    name: `${name} float32 ${SHAPE.join('x')} ${over}`,
    tolerance: reduction.tolerance,
    prepare: (own) => contenders(own, reduction.ops, loop, AXES[over]),
  })),
);
