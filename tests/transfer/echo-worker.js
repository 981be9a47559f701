import { parentPort } from 'node:worker_threads';
import * as dk from 'deckle';

parentPort.once('message', (message) => {
  const { rows } = dk.fromCloneable(message);
  const reply = dk.toCloneable({ rows, sums: rows.reduceSum(1) });
  parentPort.postMessage(reply, dk.transferables(reply));
});
