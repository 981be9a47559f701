// npm run test:browser [-- JEST ARGUMENTS]: builds the demo page, and drives it in real browsers.

import { main } from './lib/commands.mjs';
import { buildDemo } from './lib/demo.mjs';
import { runJest } from './lib/jest.mjs';
import { ensurePackages } from './lib/packages.mjs';
import { inRoot } from './lib/paths.mjs';

await main(async () => {
  await buildDemo();
  await ensurePackages(inRoot('tests/browser'));
  return runJest(['--config', inRoot('tests/browser/jest.config.js'), ...process.argv.slice(2)]);
});
