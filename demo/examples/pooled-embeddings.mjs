// Token lists go to a model as one padded batch, and come back as one embedding for each text.

import * as dk from 'deckle';

const tokens = dk.ragged([[1, 4, 2], [5], [3, 3, 1, 5, 2, 4], [2, 5]], { dtype: 'int32' });

// The smallest model there is: one vector for each token. Like any other, it takes [batch, time]
// and gives [batch, time, dim], with values at the padding that must not reach the mean.
const table = dk.tensor(
  [
    [9, 9, 9],
    [1, 0, 2],
    [0, 3, 1],
    [4, 1, 0],
    [2, 2, 5],
    [0, 1, 1],
  ],
  { dtype: 'float32' },
);
const model = (ids) => table.gather(ids);

const { values: ids, mask } = dk.padBatch(tokens, { maxLength: 4 });
const hidden = dk.unpad(model(ids), mask); // [batch, null, dim]
const embeddings = hidden.reduceMean(1);

// The cosine of every pair of texts.
const directions = embeddings.divide(embeddings.norm({ axis: 1, keepDims: true }));
const similarity = dk.matMul(directions, directions, { transposeB: true });

console.log(JSON.stringify({ tokens, table, ids, mask, embeddings, similarity }));
