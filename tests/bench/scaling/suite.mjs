// Runs each op at two sizes, each in a process of its own, and shows how time and memory grow.

import { fileURLToPath } from 'node:url';
import { runChild } from '../harness/process.mjs';
import { figure, growthCells, showProgress, table } from '../harness/report.mjs';
import { median } from '../harness/timing.mjs';
import { OPS, YARDSTICKS } from './ops.mjs';

const CHILD = fileURLToPath(new URL('child.mjs', import.meta.url));
const SIZES = [100_000, 1_000_000];
// Each element is a tensor of its own, so a million would take most of the suite's time.
const TENSOR_ARRAY_SIZES = [10_000, 100_000];
const FIGURES = { milliseconds: 'median ms', resultMB: 'result, MB', peakMB: 'peak RSS, MB' };

// The sizes take turns, so that a busy spell of the machine does not fall on one of them alone.
const ROUNDS = 5;

// With the collector's background threads, the heap's count is off by as much as a small result.
const FLAGS = { time: [], memory: ['--single-threaded-gc'] };

function measureOnce(quantity, name, records) {
  return runChild(['--expose-gc', ...FLAGS[quantity], CHILD, quantity, name, String(records)]);
}

/** @param {string} name */
function measure(name) {
  const isYardstick = name in YARDSTICKS;
  const sizes = name.startsWith('TensorArray') ? TENSOR_ARRAY_SIZES : SIZES;
  try {
    const rounds = Array.from({ length: ROUNDS }, () =>
      sizes.map((records) => measureOnce('time', name, records).milliseconds),
    );
    const [small, large] = sizes.map((records, i) => ({
      records,
      milliseconds: median(rounds.map((round) => round[i])),
      ...(isYardstick ? {} : measureOnce('memory', name, records)),
    }));
    return { name, isYardstick, small, large };
  } catch (error) {
    return { name, error: error.message };
  }
}

/** @param {(name: string) => boolean} isChosen */
export function run(isChosen) {
  const names = Object.keys({ ...OPS, ...YARDSTICKS }).filter(isChosen);
  return names.map((name, done) => {
    showProgress(done, names.length, name);
    return measure(name);
  });
}

/** @param {ReturnType<typeof run>} results */
export function format(results) {
  const head = Object.values(FIGURES).flatMap((title) => [title, 'ratio']);
  const rows = results.map((result) => [
    result.name,
    ...Object.keys(FIGURES).flatMap((key) => growthCells(result, key, 'FAILED')),
  ]);
  return [
    table([`${SIZES.map(figure).join(' to ')} records`, ...head], rows),
    'A ratio of 10 is growth in step with the data, and n log n gives 12. The peak includes the input.',
    `The TensorArray rows go from ${TENSOR_ARRAY_SIZES.map(figure).join(' to ')} elements.`,
  ].join('\n');
}
