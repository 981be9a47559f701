// Bundles the dense rows, serves them on loopback and runs them in real Chromium.

import { cpSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { launchChromium, openPage, serveFolder } from '../../support/browser.js';
import { showProgress } from '../harness/report.mjs';

export { format } from '../harness/suite.mjs';
export const DEFAULT_WORDS = ['float32', '1024x1024'];

// Each row compiles its own copy of the JS loop.
const POLICY = "script-src 'self' 'unsafe-eval'";
const pathOf = (relative) => fileURLToPath(new URL(relative, import.meta.url));

/** @type {import('esbuild').Plugin} */
const forBrowser = {
  name: 'for-browser',
  setup({ onResolve }) {
    onResolve({ filter: /dist\/node\.mjs$/ }, () => ({ path: pathOf('../../../dist/index.mjs') }));
    // The page calls nothing that uses these, so their imports are dropped.
    onResolve({ filter: /^(node:|cli-table3$)/ }, () => ({ external: true, sideEffects: false }));
  },
};

/** @param {string} folder */
async function writeSite(folder) {
  await build({
    entryPoints: [pathOf('page.mjs')],
    outfile: join(folder, 'page.js'),
    bundle: true,
    format: 'esm',
    external: ['fs', 'path', 'crypto'],
    plugins: [forBrowser],
    logLevel: 'error',
  });
  writeFileSync(join(folder, 'index.html'), '<!doctype html><meta charset="utf-8">');
  // TF.js looks for its wasm files beside the page.
  cpSync(pathOf('../node_modules/@tensorflow/tfjs-backend-wasm/wasm-out'), folder, {
    recursive: true,
  });
}

/** @param {(name: string) => boolean} isChosen */
export async function run(isChosen) {
  const folder = mkdtempSync(join(tmpdir(), 'deckle-bench-'));
  let server, browser;
  try {
    await writeSite(folder);
    server = await serveFolder(folder, { policy: POLICY });
    browser = await launchChromium();
    const { page } = await openPage(browser, server.url);
    const rows = await page.evaluateHandle(() => import('/page.js'));
    const names = (await rows.evaluate(({ names }) => names)).filter(isChosen);
    const results = [];
    for (const name of names) {
      showProgress(results.length, names.length, name);
      const result = await rows.evaluate(({ measureRow }, row) => measureRow(row), name);
      results.push({ ...result, browser: `Chromium ${browser.version()}` });
    }
    return results;
  } finally {
    await browser?.close();
    await server?.close();
    rmSync(folder, { recursive: true });
  }
}
