// Bundles the TypeScript and the engine into dist/:
//   index.mjs   one ES module, for browsers and bundlers
//   index.cjs   the same as CommonJS
//   node.mjs    Node's `import`, which wraps index.cjs so that a program has one engine
//   arrow.mjs, arrow.cjs   deckle/arrow, which imports the main entry and apache-arrow

import { readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { SetupError, say } from './commands.mjs';
import { inRoot, root } from './paths.mjs';
import { whenStale } from './stamps.mjs';

const ENTRY = './js/index.ts';

const ARROW_ENTRY = 'js/arrow/index.ts';
const BANNER = '/*! deckle, Apache-2.0. THIRD_PARTY_NOTICES.md lists what its engine includes. */';

/** @param {import('esbuild').BuildOptions} options */
async function runEsbuild(options) {
  const { build } = await import('esbuild');
  const shared = { absWorkingDir: root, target: 'es2022', logLevel: 'error' };
  await build({ platform: 'neutral', ...shared, ...options }).catch((error) => {
    throw error.errors ? new SetupError('bundling failed') : error;
  });
}

/**
 * Shrinks what a browser downloads. Unlike esbuild's minifier, this keeps the marks on pure calls,
 * and the names that stack traces show.
 * @param {string} file
 */
async function compact(file) {
  const { minify } = await import('terser');
  const { code } = await minify(readFileSync(file, 'utf8'), {
    compress: false,
    mangle: { keep_classnames: true, keep_fnames: true },
    format: { preserve_annotations: true, comments: /^!/, max_line_len: 500 },
  });
  writeFileSync(file, code);
}

/** @param {string} name @param {'esm' | 'cjs'} format */
const fileOf = (name, format) => `dist/${name}.${format === 'esm' ? 'mjs' : 'cjs'}`;

/**
 * @param {string} engine
 * @param {'esm' | 'cjs'} format
 * @param {string[]} misnamed exports whose `name` must be put back
 */
async function writeBundle(engine, format, misnamed) {
  const contents = [
    `export * from '${ENTRY}';`,
    `import * as api from '${ENTRY}';`,
    ...misnamed.map((name) => `Object.defineProperty(api.${name}, 'name', { value: '${name}' });`),
  ].join('\n');
  const outfile = fileOf('index', format);
  await runEsbuild({
    stdin: { contents, resolveDir: root, sourcefile: 'deckle' },
    outfile,
    bundle: true,
    format,
    alias: { '#engine': inRoot(engine) },
    // The wasm is inline, so the engine never needs its own address.
    define: { 'import.meta.url': '""' },
    banner: { js: BANNER },
    // esbuild's exports are getters, which would slow every call.
    footer: format === 'cjs' ? { js: 'module.exports = { ...module.exports };' } : {},
  });
  // Within one file, esbuild marks each call of `op` as pure, which every bundler can then drop.
  if (format === 'esm') {
    await runEsbuild({ entryPoints: [outfile], outfile, allowOverwrite: true });
    await compact(inRoot(outfile));
  }
}

/** @param {'esm' | 'cjs'} format */
function writeArrow(format) {
  return runEsbuild({
    entryPoints: [ARROW_ENTRY],
    outfile: fileOf('arrow', format),
    bundle: true,
    format,
    external: ['deckle', 'apache-arrow'],
  });
}

/**
 * esbuild turns `sum` into `sum2` on a clash, and `Tensor` into `_Tensor` if it names itself. Its
 * own cure, `keepNames`, also adds a call wherever a closure is made, which small ops would feel.
 * @param {Record<string, unknown>} api
 */
function misnamedExports(api) {
  return Object.entries(api)
    .filter(([name, value]) => typeof value === 'function' && value.name !== name)
    .map(([name]) => name);
}

/** @param {string} engine the built engine's path, relative to the root */
export async function bundle(engine) {
  const inputs = [engine, 'js', 'tsconfig.json', 'package-lock.json', 'scripts/lib/bundle.mjs'];
  const outputs = ['dist/index.mjs', 'dist/index.cjs', 'dist/node.mjs'];
  await whenStale({ name: 'bundle', inputs, outputs }, async () => {
    say('bundling dist/');
    await writeBundle(engine, 'cjs', []);
    const api = createRequire(import.meta.url)(inRoot('dist/index.cjs'));
    const misnamed = misnamedExports(api);
    await Promise.all([writeBundle(engine, 'cjs', misnamed), writeBundle(engine, 'esm', misnamed)]);
    await Promise.all([writeArrow('cjs'), writeArrow('esm')]);

    const names = Object.keys(api).map((name) => `  ${name},\n`);
    writeFileSync(
      inRoot('dist/node.mjs'),
      `import deckle from './index.cjs';\n\nexport const {\n${names.join('')}} = deckle;\n`,
    );
  });
}
