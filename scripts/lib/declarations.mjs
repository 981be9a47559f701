// Writes the type declarations. Checking them is left to `npm run lint`.

import { rmSync, writeFileSync } from 'node:fs';
import { run, say } from './commands.mjs';
import { inRoot } from './paths.mjs';
import { whenStale } from './stamps.mjs';

export async function emitDeclarations() {
  const inputs = ['js', 'tsconfig.json', 'package-lock.json', 'scripts/lib/declarations.mjs'];
  const outputs = ['dist/types/index.d.ts', 'dist/index.d.mts'];
  await whenStale({ name: 'declarations', inputs, outputs }, async () => {
    say('writing type declarations');
    rmSync(inRoot('dist/types'), { recursive: true, force: true });
    await run(process.execPath, [
      inRoot('node_modules/typescript/bin/tsc'),
      ...['--noEmit', 'false', '--emitDeclarationOnly', '--noCheck', '--outDir', 'dist/types'],
    ]);
    // One set of declarations serves `require` and `import`, so both see the same classes.
    writeFileSync(inRoot('dist/types/package.json'), '{ "type": "commonjs" }\n');
    writeFileSync(inRoot('dist/index.d.mts'), "export * from './types/index.js';\n");
    writeFileSync(inRoot('dist/arrow.d.mts'), "export * from './types/arrow/index.js';\n");
  });
}
