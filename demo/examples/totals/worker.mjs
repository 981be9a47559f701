// Totals one batch. Each worker has an engine and a heap of its own.

import * as dk from 'deckle';
import { move, transferableSymbol, valueSymbol, workerData } from 'piscina';
import { combine } from './combine.mjs';

/** @type {{by: string, sum: string[]}} */
const { by, sum } = workerData;

// One spec gives every batch the same dtypes, even a batch in which a field is always null.
const fields = Object.fromEntries([
  [by, { dtype: 'string', shape: [] }],
  ...sum.map((name) => [name, { dtype: 'float64', shape: [] }]),
]);
const reading = { spec: { fields, shape: [null] }, select: [by, ...sum], lines: true };

/** @param {Uint8Array} bytes */
function total(bytes) {
  const records = dk.fromJSON(bytes, reading);
  return combine(
    dk.StructuredTensor.fromFields({
      key: records.fieldValue(by),
      lines: dk.ones([records.nrows()], { dtype: 'float64' }),
      sums: records.select(sum),
    }),
  );
}

/**
 * A message about a batch, as one about the whole file: its line counts from the file's start, and
 * its path loses the index within the batch.
 * @param {string} message
 * @param {number} firstLine
 */
function inWholeFile(message, firstLine) {
  return message
    .replace(/^fromJSON: line (\d+)/, (_, line) => `line ${firstLine - 1 + Number(line)}`)
    .replace(/^([^:]*: )\[\d+\](\.?)/, (_, place, dot) => place + (dot ? '' : 'the record'));
}

/** @param {import('./batches.mjs').Batch} batch */
export default function totalBatch({ bytes, firstLine }) {
  try {
    const totals = dk.tidy(() => dk.toCloneable(total(bytes)));
    const reply = { [valueSymbol]: { totals }, [transferableSymbol]: dk.transferables(totals) };
    return move(reply);
  } catch (error) {
    if (!(error instanceof dk.DeckleError)) throw error;
    return { fault: inWholeFile(error.message, firstLine) };
  }
}
