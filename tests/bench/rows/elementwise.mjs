// Arithmetic with broadcasting.

import { deckle, dk, jax, jaxJs, jsLoop, np, numpyTs, tf, tfjs } from '../harness/contenders.mjs';
import { randomSplits, randomValues } from '../harness/data.mjs';
import { denseInput } from '../harness/inputs.mjs';

function addSame(x, y) {
  const out = new Float32Array(x.length);
  for (let i = 0; i < x.length; i++) out[i] = x[i] + y[i];
  return out;
}

function addRow(x, y) {
  const out = new Float32Array(x.length);
  for (let start = 0; start < x.length; start += y.length) {
    for (let i = 0; i < y.length; i++) out[start + i] = x[start + i] + y[i];
  }
  return out;
}

function addColumn(x, y) {
  const out = new Float32Array(x.length);
  const width = x.length / y.length;
  for (let row = 0, i = 0; row < y.length; row++) {
    for (const end = i + width; i < end; i++) out[i] = x[i] + y[row];
  }
  return out;
}

function subtractFromRows(x, splits, y) {
  const out = new Float32Array(x.length);
  for (let row = 0; row < y.length; row++) {
    for (let i = splits[row]; i < splits[row + 1]; i++) out[i] = x[i] - y[row];
  }
  return out;
}

const SUMS = [
  {
    shapes: [
      [1024, 1024],
      [1024, 1024],
    ],
    loop: addSame,
  },
  { shapes: [[1024, 1024], [1024]], loop: addRow },
  {
    shapes: [
      [1024, 1024],
      [1024, 1],
    ],
    loop: addColumn,
  },
  { shapes: [[300_000, 3], [3]], loop: addRow },
  {
    shapes: [
      [300_000, 3],
      [300_000, 1],
    ],
    loop: addColumn,
  },
];

export function addContenders(own, { shapes, loop }) {
  const values = shapes.map((shape) =>
    randomValues(
      Float32Array,
      shape.reduce((a, b) => a * b),
    ),
  );
  const inputs = shapes.map((shape, i) => denseInput(own, values[i], shape));
  const [ours, ofTf, ofNp, ofJax] = ['dk', 'tf', 'np', 'jax'].map((library) =>
    inputs.map((input) => input[library]()),
  );
  return [
    deckle(() => dk.add(...ours)),
    tfjs(() => tf.add(...ofTf)),
    numpyTs(() => np.add(...ofNp)),
    jaxJs((x, y) => jax.numpy.add(x, y), ...ofJax),
    loop ? jsLoop(loop, ...values) : [],
  ];
}

// No peer has ragged tensors, so TF.js gathers by row ids that are built before the timing.
function raggedContenders(own) {
  const rowCount = 100_000;
  const splits = randomSplits(rowCount, { shortest: 3, longest: 10 });
  const values = randomValues(Float32Array, splits.at(-1));
  const centers = randomValues(Float32Array, rowCount);
  const ids = new Int32Array(values.length);
  for (let row = 0; row < rowCount; row++) ids.fill(row, splits[row], splits[row + 1]);

  const ragged = own(dk.RaggedTensor.fromRowSplits(denseInput(own, values).dk(), splits));
  const column = denseInput(own, centers, [rowCount, 1]).dk();
  const [tfValues, tfCenters, tfIds] = [values, centers, ids].map((x) => denseInput(own, x).tf());
  return [
    deckle(() => dk.subtract(ragged, column)),
    tfjs(() => tf.sub(tfValues, tf.gather(tfCenters, tfIds))),
    jsLoop(subtractFromRows, values, splits, centers),
  ];
}

/** @type {import('../harness/suite.mjs').Row[]} */
export const rows = [
  ...SUMS.map((sum) => ({
    name: `add float32 ${sum.shapes.map((shape) => shape.join('x')).join(' + ')}`,
    prepare: (own) => addContenders(own, sum),
  })),
  { name: 'subtract float32 100,000 ragged rows of 3 to 10 - a column', prepare: raggedContenders },
];
