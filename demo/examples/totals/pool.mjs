// Spreads batches over worker threads, and merges what they return.

import * as dk from 'deckle';
import { Piscina } from 'piscina';
import { InputError } from './batches.mjs';
import { combine } from './combine.mjs';

/**
 * The totals of all batches, or null if there are none. At most two batches for each worker are
 * under way, so memory follows the size of a batch and the number of keys, not the file's size.
 * Replies merge in the file's order, so sums are repeatable and the first fault is the one told.
 * @param {AsyncIterable<import('./batches.mjs').Batch>} batches
 * @param {{by: string, sum: string[], workers: number}} options
 * @returns {Promise<dk.StructuredTensor | null>}
 */
export async function totalOnPool(batches, { by, sum, workers }) {
  const pool = new Piscina({
    filename: new URL('worker.mjs', import.meta.url).href,
    workerData: { by, sum },
    minThreads: workers,
    maxThreads: workers,
  });
  /** @type {Promise<{totals: dk.Cloneable, fault?: string}>[]} */
  const pending = [];
  /** @type {dk.StructuredTensor | null} */
  let totals = null;

  async function mergeOldest() {
    const reply = await pending.splice(0, 1)[0];
    if (reply.fault) throw new InputError(reply.fault);
    const earlier = totals;
    totals = dk.tidy(() => {
      const part = /** @type {dk.StructuredTensor} */ (dk.fromCloneable(reply.totals));
      return earlier ? combine(dk.concat([earlier, part], 0)) : part;
    });
    earlier?.dispose();
  }

  try {
    for await (const batch of batches) {
      const reply = pool.run(batch, { transferList: [batch.bytes.buffer] });
      // A rejection is raised in its turn, or not at all after an earlier fault.
      reply.catch(() => {});
      pending.push(reply);
      if (pending.length >= 2 * workers) await mergeOldest();
    }
    while (pending.length > 0) await mergeOldest();
    return totals;
  } finally {
    // A reply that reaches a destroyed pool would end the process with an error of Piscina's.
    await Promise.allSettled(pending);
    await pool.destroy();
  }
}
