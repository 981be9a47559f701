// npm run test:package [-- JEST ARGUMENTS]: installs the package as users do, and tests that.
// `--selectProjects tarball` leaves out the install from git, which builds the engine again.

import { main } from './lib/commands.mjs';
import { runJest } from './lib/jest.mjs';
import { ensurePackages } from './lib/packages.mjs';
import { inRoot } from './lib/paths.mjs';
import { setUp } from './lib/setup.mjs';

await main(async () => {
  await setUp({ types: true });
  await ensurePackages(inRoot('tests/package'));
  return runJest(['--config', inRoot('tests/package/jest.config.js'), ...process.argv.slice(2)]);
});
