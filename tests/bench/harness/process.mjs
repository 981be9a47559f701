// Figures that need a process of their own, such as a peak or a cold start.

import { spawnSync } from 'node:child_process';

/**
 * @param {string[]} args for Node: its flags, a script that prints JSON, and the script's arguments
 * @returns what the script printed. Throws if the process fails.
 */
export function runChild(args) {
  const { status, signal, stdout } = spawnSync(process.execPath, args, {
    encoding: 'utf8',
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  if (status !== 0) throw new Error(`the process ended with ${signal ?? status}`);
  return JSON.parse(stdout);
}
