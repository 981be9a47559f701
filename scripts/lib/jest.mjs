// Runs Jest with support for ES modules.

import { exitCodeOf } from './commands.mjs';
import { inRoot } from './paths.mjs';

/**
 * @param {string[]} args
 * @returns {Promise<number>} its exit code
 */
export function runJest(args) {
  return exitCodeOf(process.execPath, [
    '--experimental-vm-modules',
    '--disable-warning=ExperimentalWarning',
    inRoot('node_modules/jest/bin/jest.js'),
    ...args,
  ]);
}
