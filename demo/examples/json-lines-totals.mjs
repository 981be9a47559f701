// Totals a UTF-8 JSON Lines file of any size on a pool of workers: for each value of a text field,
// the number of lines and the sums of some number fields. Nulls and missing fields add nothing.
//
//   node json-lines-totals.mjs [FILE] [--by FIELD] [--sum FIELD]... [--workers N] [--batch-bytes N]
//
// Without a file, it totals the delay and distance of 20,000 flights by their origin.
// Data: the U.S. Bureau of Transportation Statistics, from the vega-datasets package.

import { createReadStream, readFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { parseArgs } from 'node:util';
import { batchesOf, InputError } from './totals/batches.mjs';
import { totalOnPool } from './totals/pool.mjs';

/**
 * The flights come as one JSON array, so they are written out as lines here.
 * @param {number} chunkBytes
 */
function* flightChunks(chunkBytes) {
  const file = new URL('../data/flights-20k.json', import.meta.resolve('vega-datasets'));
  /** @type {object[]} */
  const flights = JSON.parse(readFileSync(file, 'utf8'));
  const bytes = Buffer.from(flights.map((flight) => JSON.stringify(flight)).join('\n'));
  for (let at = 0; at < bytes.length; at += chunkBytes) yield bytes.subarray(at, at + chunkBytes);
}

/**
 * @param {string} flag
 * @param {string} text
 */
function positive(flag, text) {
  if (/^[1-9]\d*$/.test(text)) return Number(text);
  throw new InputError(`${flag} must be a whole number above 0, not "${text}"`);
}

async function main() {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      by: { type: 'string', default: 'origin' },
      sum: { type: 'string', multiple: true, default: ['delay', 'distance'] },
      workers: { type: 'string', default: String(Math.min(availableParallelism(), 8)) },
      'batch-bytes': { type: 'string', default: String(2 ** 20) },
    },
  });
  const { by, sum } = values;
  const workers = positive('--workers', values.workers);
  const highWaterMark = positive('--batch-bytes', values['batch-bytes']);
  if (sum.includes(by)) throw new InputError(`"${by}" cannot be both --by and --sum`);
  if (positionals.length > 1) throw new InputError(`expected one file, not ${positionals.length}`);

  const [file] = positionals;
  const chunks = file ? createReadStream(file, { highWaterMark }) : flightChunks(highWaterMark);
  const totals = await totalOnPool(batchesOf(chunks), { by, sum, workers });
  const busiestFirst = totals?.sort({ by: 'lines', direction: 'DESCENDING' });
  console.log(JSON.stringify(busiestFirst ?? [], null, 2));
}

try {
  await main();
} catch (error) {
  // Node's errors about files and arguments have a code.
  if (!(error instanceof InputError || (error instanceof Error && 'code' in error))) throw error;
  console.error(error.message);
  process.exitCode = 1;
}
