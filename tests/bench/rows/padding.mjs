// Token rows to a model's padded batch. No peer has this op.

import { deckle, dk, jsLoop } from '../harness/contenders.mjs';
import { randomSplits, randomValues } from '../harness/data.mjs';

/**
 * @param {Int32Array} tokens
 * @param {Int32Array} splits
 */
function padRows(tokens, splits) {
  const lengths = new Int32Array(splits.length - 1);
  let width = 0;
  for (let row = 0; row < lengths.length; row++) {
    lengths[row] = splits[row + 1] - splits[row];
    width = Math.max(width, lengths[row]);
  }
  const values = new Int32Array(lengths.length * width);
  const mask = new Int32Array(values.length);
  for (let row = 0; row < lengths.length; row++) {
    for (let from = splits[row], to = row * width; from < splits[row + 1]; from++, to++) {
      values[to] = tokens[from];
      mask[to] = 1;
    }
  }
  return { values, mask, lengths };
}

/**
 * @param {number} count of rows
 * @param {number} longest
 * @returns {import('../harness/suite.mjs').Row}
 */
function paddingRow(count, longest) {
  return {
    name: `padBatch int32 ${count.toLocaleString('en-US')} rows of up to ${longest}`,
    prepare(own) {
      const splits = randomSplits(count, { shortest: 1, longest });
      const tokens = randomValues(Int32Array, splits.at(-1), { limit: 50_000 });
      const ragged = own(dk.RaggedTensor.fromRowSplits(tokens, splits));
      const plain = ({ values, mask, lengths }) => ({
        values: values.data(),
        mask: mask.data(),
        lengths: lengths.data(),
      });
      return [deckle(() => dk.padBatch(ragged), plain), jsLoop(padRows, tokens, splits)];
    },
  };
}

/** @type {import('../harness/suite.mjs').Row[]} */
export const rows = [paddingRow(256, 512), paddingRow(100_000, 19)];
