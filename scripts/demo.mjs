// npm run demo [-- VITE PREVIEW OPTIONS]: builds the page, then serves it on localhost.
// npm run demo -- --build: only writes the static files, to build/demo.

import { exitCodeOf, main, say } from './lib/commands.mjs';
import { buildDemo, viteCommand } from './lib/demo.mjs';

await main(async () => {
  const args = process.argv.slice(2);
  await buildDemo();
  if (!args.includes('--build'))
    return exitCodeOf(process.execPath, viteCommand('preview', ...args));
  say('the page is in build/demo');
  return 0;
});
