// Runs each memory scenario in a process of its own, so that each has its own peak.

import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { figure, showProgress, table } from '../harness/report.mjs';
import { SCENARIOS } from './scenarios.mjs';

const CHILD = fileURLToPath(new URL('child.mjs', import.meta.url));

/** @param {string} name */
function measure(name) {
  const { limitMB } = SCENARIOS[name];
  const { status, signal, stdout } = spawnSync(process.execPath, [CHILD, name], {
    encoding: 'utf8',
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  if (status !== 0) return { name, limitMB, error: `the process ended with ${signal ?? status}` };
  const result = { name, limitMB, ...JSON.parse(stdout) };
  if (result.peakMB > limitMB) result.error ??= `its peak is over ${limitMB} MB`;
  return result;
}

/** @param {(name: string) => boolean} isChosen */
export function run(isChosen) {
  const names = Object.keys(SCENARIOS).filter(isChosen);
  return names.map((name, done) => {
    showProgress(done, names.length, name);
    return measure(name);
  });
}

/** @param {ReturnType<typeof run>} results */
export function format(results) {
  return table(
    ['nothing disposed', 'peak RSS, MB', 'limit', 'seconds', 'checked'],
    results.map(({ name, peakMB, limitMB, seconds, note, error }) => [
      name,
      ...[peakMB, limitMB, seconds].map(figure),
      error ? 'FAILED' : note,
    ]),
  );
}
