// Loads one dense input into every library.

import { dk, jax, np, tf } from './contenders.mjs';

/**
 * Gives one loader for each library, so a row may leave out a library that lacks the dtype.
 * @param {import('./suite.mjs').Own} own
 * @param {ArrayBufferView} values a typed array
 * @param {number[]} [shape]
 */
export function denseInput(own, values, shape = [values.length]) {
  const dtype = values[Symbol.toStringTag].replace('Array', '').toLowerCase();
  return {
    dk: () => own(dk.tensor(values, { shape })),
    tf: () => own(tf.tensor(values, shape)),
    np: () => own(own(np.array(values, dtype)).reshape(...shape)),
    jax: () => own(jax.numpy.array(values, { shape, dtype })),
  };
}
