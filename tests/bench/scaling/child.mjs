// Runs the op named in the arguments on that many records, and prints its time or its memory as JSON.

import * as dk from '../deckle.mjs';
import { randomOrders } from '../harness/orders.mjs';
import { timeInterleaved } from '../harness/timing.mjs';
import { OPS, YARDSTICKS } from './ops.mjs';

const [quantity, name, count] = process.argv.slice(2);

/** Live bytes in JavaScript's heap, in wasm, and in the ArrayBuffers that idle blocks spill to. */
function liveBytes() {
  // Dead ArrayBuffers are swept in the background, which only the next collection waits for.
  globalThis.gc();
  globalThis.gc();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return heapUsed + arrayBuffers + dk.memory().bytes;
}

const peakBytes = () => process.resourceUsage().maxRSS * 1024;

// Starts the engine, whose fixed cost would flatter the ratios.
dk.reduceSum([1]);
const peakAtStart = peakBytes();

// Exported so that they stay alive while memory is counted.
export let result;
export const records = randomOrders(Number(count));
for (const record of records) record.parts = Array(record.quantity).fill(record.price);
const work = (OPS[name] ?? YARDSTICKS[name])(records);

function measureMemory() {
  const liveBefore = liveBytes();
  result = work();
  return { resultMB: (liveBytes() - liveBefore) / 1e6, peakMB: (peakBytes() - peakAtStart) / 1e6 };
}

async function measureTime() {
  // The garbage of building the input is not the op's.
  globalThis.gc();
  const [microseconds] = await timeInterleaved([() => dk.tidy(() => void work())]);
  return { milliseconds: microseconds / 1000 };
}

console.log(JSON.stringify(quantity === 'memory' ? measureMemory() : await measureTime()));
