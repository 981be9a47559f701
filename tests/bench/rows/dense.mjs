// Reductions of dense tensors: each op, dtype and axis at three sizes, and then awkward shapes.

import { bareRead } from '../harness/bare-read.mjs';
import { deckle, dk, jax, jaxJs, jsLoop, np, numpyTs, tf, tfjs } from '../harness/contenders.mjs';
import { randomValues } from '../harness/data.mjs';
import { denseInput } from '../harness/inputs.mjs';
import { OVER_COLUMNS, OVER_RUNS } from '../harness/loops.mjs';

/** numpy-ts has no logsumexp, so it gets the usual lines. */
function numpyLogSumExp(x, axis) {
  const made = [];
  const own = (array) => made[made.push(array) - 1];
  const largest = own(np.max(x, axis, axis !== undefined));
  const totals = own(np.sum(own(np.exp(own(np.subtract(x, largest)))), axis, axis !== undefined));
  const result =
    axis === undefined ? Math.log(totals) + largest : np.add(own(np.log(totals)), largest);
  for (const array of made) array.dispose?.();
  return result;
}

const OPS = {
  sum: { dk: dk.reduceSum, tf: tf.sum, np: np.sum, jax: jax.numpy.sum },
  mean: { dk: dk.reduceMean, tf: tf.mean, np: np.mean, jax: jax.numpy.mean },
  max: { dk: dk.reduceMax, tf: tf.max, np: np.max, jax: jax.numpy.max },
  argMax: { dk: dk.argMax, tf: tf.argMax, np: np.argmax, jax: jax.numpy.argmax },
  all: { dk: dk.reduceAll, tf: tf.all, np: np.all, jax: jax.numpy.all },
  variance: {
    dk: dk.reduceVariance,
    tf: (x, axis) => tf.moments(x, axis).variance,
    np: np.variance,
    jax: jax.numpy.var_,
  },
  logsumexp: {
    dk: dk.reduceLogsumexp,
    tf: tf.logSumExp,
    np: numpyLogSumExp,
    jax: jax.nn.logsumexp,
  },
};

const TYPES = {
  float32: Float32Array,
  float64: Float64Array,
  int32: Int32Array,
  uint8: Uint8Array,
};
const ROUNDED = ['sum', 'mean', 'variance', 'logsumexp'];

// Some peers keep one running float32 total, which drifts over millions of values.
const PEER_TOLERANCE = 0.1;

const cache = new Map();

/** No value is 0, so that `all` must read them all. */
function valuesOf(dtype, length) {
  const key = `${dtype} ${length}`;
  if (!cache.has(key)) {
    cache.clear();
    const values = randomValues(TYPES[dtype], length, { limit: dtype.includes('int') ? 100 : 1 });
    cache.set(
      key,
      values.map((value) => value + 1),
    );
  }
  return cache.get(key);
}

const product = (sizes) => sizes.reduce((a, b) => a * b, 1);

function loopFor(op, values, shape, axis) {
  const axes = axis === undefined ? [...shape.keys()] : [axis].flat();
  const batches = product(shape.slice(0, axes[0]));
  const width = product(shape.slice(axes.at(-1) + 1));
  const loop = (width === 1 ? OVER_RUNS : OVER_COLUMNS)[op];
  return jsLoop(loop, values, batches, values.length / batches / width, width);
}

function peers(op, dtype, input, own, axis) {
  const isInteger = dtype.includes('int');
  // Where a peer would work in the integer dtype and be wrong, it gets floats, before the timing.
  const needsFloats = isInteger && ['mean', 'variance', 'logsumexp'].includes(op);
  const list = [];
  if (dtype !== 'float64') {
    const cast = op === 'all' ? 'bool' : needsFloats && 'float32';
    const x = cast ? own(tf.cast(input.tf(), cast)) : input.tf();
    list.push(tfjs(() => OPS[op].tf(x, axis)));
  }
  const forNumpy = op === 'logsumexp' && isInteger ? own(input.np().astype('float64')) : input.np();
  list.push(numpyTs(() => OPS[op].np(forNumpy, axis)));
  if (dtype !== 'uint8') {
    const x = needsFloats ? own(input.jax().ref.astype('float32')) : input.jax();
    list.push(jaxJs((array) => OPS[op].jax(array, axis), x));
  }
  return ROUNDED.includes(op) ? list.map((peer) => ({ ...peer, tolerance: PEER_TOLERANCE })) : list;
}

function row(op, dtype, givenShape, axis) {
  // argMax over all values is that of one vector.
  const isFlat = op === 'argMax' && axis === undefined;
  const hasYardstick = /^(sum|max) float32 1024,1024$/.test(`${op} ${dtype} ${givenShape}`);
  const [shape, along] = isFlat ? [[product(givenShape)], 0] : [givenShape, axis];
  return {
    name: `${op} ${dtype} ${givenShape.join('x')} ${axis === undefined ? 'whole' : `axis ${axis}`}`,
    tolerance: ROUNDED.includes(op) ? 2e-6 : 0,
    prepare(own) {
      const values = valuesOf(dtype, product(shape));
      const input = denseInput(own, values, shape);
      const x = input.dk();
      return [
        deckle(() => OPS[op].dk(x, along)),
        ...peers(op, dtype, input, own, along),
        loopFor(op, values, shape, along),
        ...(hasYardstick ? [bareRead(values)] : []),
      ];
    },
  };
}

const EVERY_DTYPE = Object.keys(TYPES);

/** Each is a list of dtypes, a shape and the axes to reduce it over in turn. */
const CASES = [
  [EVERY_DTYPE, [10, 10, 10], [undefined, 0, 1, 2]],
  [EVERY_DTYPE, [1024, 1024], [undefined, 0, 1]],
  [EVERY_DTYPE, [64, 128, 128], [1]],
  [EVERY_DTYPE, [256, 256, 256], [undefined, 0, 1, 2]],
  [
    ['float32', 'uint8'],
    [262_144, 3],
    [0, 1],
  ],
  [
    ['float32', 'uint8'],
    [3, 262_144],
    [0, 1],
  ],
  [['float32', 'uint8'], [8, 224, 224, 3], [[0, 1, 2]]],
];

/** @type {import('../harness/suite.mjs').Row[]} */
export const rows = CASES.flatMap(([dtypes, shape, axes]) =>
  dtypes.flatMap((dtype) =>
    Object.keys(OPS).flatMap((op) =>
      axes
        .filter((axis) => op !== 'argMax' || !Array.isArray(axis))
        .map((axis) => row(op, dtype, shape, axis)),
    ),
  ),
);
