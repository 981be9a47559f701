// npm run build [-- OPTIONS]
//   --no-types    skip the type declarations
//   --no-install  leave node_modules alone, as when npm itself is installing
//   --sanitize    put an engine with AddressSanitizer and UBSan into dist/

import { parseArgs } from 'node:util';
import { main } from './lib/commands.mjs';
import { setUp } from './lib/setup.mjs';

const { values: flags } = parseArgs({
  options: {
    'no-types': { type: 'boolean' },
    'no-install': { type: 'boolean' },
    sanitize: { type: 'boolean' },
  },
});

await main(() =>
  setUp({ install: !flags['no-install'], types: !flags['no-types'], sanitize: flags.sanitize }),
);
