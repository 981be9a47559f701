// npm test [-- JEST ARGUMENTS]: sets up, then runs Jest.
// With --sanitize, the tests run on an engine built with AddressSanitizer and UBSan.

import { main } from './lib/commands.mjs';
import { runJest } from './lib/jest.mjs';
import { setUp } from './lib/setup.mjs';

await main(async () => {
  const args = process.argv.slice(2);
  await setUp({ sanitize: args.includes('--sanitize') });
  return runJest(args.filter((arg) => arg !== '--sanitize'));
});
