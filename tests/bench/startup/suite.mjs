// What a page pays before its first result: the download, and the start of the engine.

import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { gzipSync } from 'node:zlib';
import { figure, table } from '../harness/report.mjs';

const CHILD = fileURLToPath(new URL('child.mjs', import.meta.url));
const PROCESSES = 9;

/** @param {string} name @param {number} value @param {number} [limit] */
function result(name, value, limit) {
  return { name, value, limit, error: value > limit ? `${value} is over ${limit}` : undefined };
}

export function run() {
  const bundle = readFileSync(new URL('../../../dist/index.mjs', import.meta.url));
  const runs = Array.from({ length: PROCESSES }, () =>
    JSON.parse(execFileSync(process.execPath, [CHILD], { encoding: 'utf8' })),
  );
  const median = (key) => runs.map((times) => times[key]).sort((a, b) => a - b)[PROCESSES >> 1];
  return [
    result('download, KB gzipped', gzipSync(bundle).length / 1000, 300),
    result('import, ms', median('importMs')),
    result('first op after the import, ms', median('firstOpMs'), 50),
  ];
}

/** @param {ReturnType<typeof run>} results */
export function format(results) {
  return table(
    ['start-up', 'measured', 'limit'],
    results.map(({ name, value, limit }) => [name, figure(value), figure(limit)]),
  );
}
