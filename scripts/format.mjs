// npm run format [-- PATH...]: formats in place, everything unless paths are given.

import { main } from './lib/commands.mjs';
import { clangFormat, prettier } from './lib/linters.mjs';
import { ensurePackages } from './lib/packages.mjs';
import { chooseSources } from './lib/sources.mjs';

await main(async () => {
  await ensurePackages();
  const job = { ...chooseSources(process.argv.slice(2)), fix: true };
  const outcomes = [await prettier(job), await clangFormat(job)];
  return outcomes.every(Boolean) ? 0 : 1;
});
