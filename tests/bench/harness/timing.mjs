// Times several functions in turn, so that a busy machine slows them all alike.

const WARM_UP_MS = 20;
const SAMPLE_MS = 2;
const ROW_MS = 150;
const FEWEST_ROUNDS = 5;

/** Holds the latest result, so that the JIT cannot drop the work. */
export let sink;

/**
 * @param {() => unknown} run
 * @param {number} calls
 * @returns {number} milliseconds for each call
 */
function sample(run, calls) {
  const start = performance.now();
  for (let i = 0; i < calls; i++) sink = run();
  return (performance.now() - start) / calls;
}

/**
 * @param {() => unknown} run gives a promise
 * @param {number} calls
 * @returns {Promise<number>} milliseconds for each call
 */
async function sampleAsync(run, calls) {
  const start = performance.now();
  for (let i = 0; i < calls; i++) sink = await run();
  return (performance.now() - start) / calls;
}

/**
 * Only a function that gives a promise pays for an `await` in each call.
 * @param {() => unknown} run
 * @returns the sampler that suits it, and how many calls fill one sample
 */
async function warmUp(run) {
  const first = run();
  const time = first instanceof Promise ? sampleAsync : sample;
  if (first instanceof Promise) await first;
  const end = performance.now() + WARM_UP_MS;
  let calls = 1;
  for (let round = 0; round < 2 || performance.now() < end; round++) {
    calls = Math.min(4 * calls, Math.ceil(SAMPLE_MS / (await time(run, calls))));
  }
  return { time, calls };
}

/** @param {number[]} values */
export function median(values) {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

/**
 * @param {(() => unknown)[]} runs
 * @param {number} [fewestCalls] in each sample
 * @returns {Promise<number[]>} the median microseconds of each
 */
export async function timeInterleaved(runs, fewestCalls = 1) {
  const entries = [];
  for (const run of runs) entries.push({ run, ...(await warmUp(run)), samples: [] });
  const end = performance.now() + ROW_MS;
  for (let round = 0; round < FEWEST_ROUNDS || performance.now() < end; round++) {
    // Rounds alternate in direction, so that none always runs in the wake of the same other.
    for (const { run, time, calls, samples } of round % 2 ? entries.toReversed() : entries) {
      samples.push(await time(run, Math.max(calls, fewestCalls)));
    }
  }
  return entries.map(({ samples }) => 1000 * median(samples));
}
