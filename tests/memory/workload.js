// One call of each family of ops, on tensors that are too large to travel inline.

import * as dk from 'deckle';

export function makeInputs() {
  const rows = Array.from({ length: 90 }, (_, i) => ({
    id: `row ${i % 7}`,
    mixed: i % 2 ? i : 'text',
    items: i % 11 ? Array.from({ length: i % 4 }, (_, j) => ({ price: j ? i / j : null })) : null,
  }));
  const records = dk.fromPyval(rows);
  const dense = dk.randomUniform([30, 20], { seed: 1 });
  const tokens = dk.ragged(rows.map((_, i) => new Int32Array(i % 5).fill(i)));
  return { rows, records, dense, tokens, prices: records.fieldValue('items', 'price') };
}

function throughTensorArray(x) {
  const array = new dk.TensorArray('float32', { size: 30 });
  try {
    return array.unstack(x).stack();
  } finally {
    array.close();
  }
}

export const CALLS = {
  fromPyval: ({ rows }) => dk.fromPyval(rows),
  fromCloneable: ({ records }) => dk.fromCloneable(dk.toCloneable(records)),
  plainArgument: () => dk.cast(new Float32Array(100), 'int8'),
  variance: ({ prices }) => prices.reduceVariance(1),
  cumsum: ({ dense }) => dense.cumsum(0),
  broadcast: ({ tokens }) => tokens.subtract(tokens.reduceMax({ axis: 1, keepDims: true })),
  softmax: ({ prices }) => prices.softmax(),
  matMul: ({ dense }) => dense.matMul(dense, { transposeB: true }),
  concat: ({ records }) => dk.concat([records, records.reverse(0)], 0),
  booleanMask: ({ prices }) => prices.booleanMask(prices.greater(9)),
  unstack: ({ dense }) => dense.unstack(1),
  sort: ({ records }) => records.sort({ by: 'id' }),
  groupBy: ({ records }) => records.groupBy('id'),
  withUpdates: ({ records }) => records.withUpdates({ id: 1, items: { price: (x) => x.add(1) } }),
  padBatch: ({ tokens }) => tokens.padBatch({ dtype: 'int64' }),
  crop: ({ dense }) => dense.randomCrop([40, 9], { seed: 2, pad: true }),
  check: ({ dense }) => dk.assertNear(dense, dense.transpose().transpose()),
  labeled: ({ dense }) => dk.labeled(dense, ['a', 'b']).transpose().reduceSum('a'),
  tensorArray: ({ dense }) => throughTensorArray(dense),
};

export const FAILING_CALLS = [
  ({ records }) => records.gather([0, 90]),
  ({ records, dense }) => dk.concat([records, dense], 0),
  ({ tokens, prices }) => tokens.add(prices),
  ({ dense }) => dense.assertNegative(),
  ({ dense }) => dense.tile([2 ** 20, 2 ** 20]),
  ({ rows }) => dk.fromPyval([...rows, { id: () => 1 }]),
  () => dk.reduceSum(new Int32Array(100).fill(2 ** 30)),
];

/** What a call gives, as text, with every tensor that it made disposed. */
export function resultOf(call, inputs) {
  return dk.tidy(() => JSON.stringify(call(inputs)));
}
