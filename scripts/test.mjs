// npm test [-- JEST ARGUMENTS]: sets up, then runs Jest.
// With --sanitize, the tests run on an engine built with AddressSanitizer and UBSan.

import { exitCodeOf, main } from './lib/commands.mjs';
import { inRoot } from './lib/paths.mjs';
import { setUp } from './lib/setup.mjs';

await main(async () => {
  const args = process.argv.slice(2);
  await setUp({ sanitize: args.includes('--sanitize') });
  return exitCodeOf(process.execPath, [
    '--experimental-vm-modules',
    '--disable-warning=ExperimentalWarning',
    inRoot('node_modules/jest/bin/jest.js'),
    ...args.filter((arg) => arg !== '--sanitize'),
  ]);
});
